"""`/skip`, the one command that exists only in the demo."""

from discord import Colour, Embed, app_commands

from bot.demo.slash import Command
from bot.interactions.reply import Interaction, show
from bot.routes import Home
from bot.screens.kit.screen import Button, Screen

MAX_HOURS = 365 * 24.0


class SkipCommand:
    """A handler may not move the simulated clock, so this stores the time for `take_seconds`."""

    def __init__(self) -> None:
        self._seconds = 0.0

        @app_commands.command(description="Demo only: let time pass, with its DMs and daily ticks.")
        @app_commands.describe(hours="How long to be away. 8 by default.")
        async def skip(
            interaction: Interaction, hours: app_commands.Range[float, 0.01, MAX_HOURS] = 8
        ) -> None:
            self._seconds += hours * 3600
            await show(interaction, _time_passes(hours))

        self.command: Command = skip

    def take_seconds(self) -> float:
        seconds, self._seconds = self._seconds, 0
        return seconds


def _time_passes(hours: float) -> Screen:
    words = "An hour passes." if hours == 1 else f"{hours:g} hours pass."
    embed = Embed(description=f"⏳ {words}", colour=Colour.light_grey())
    return Screen([embed], [[Button("Come back", Home())]])
