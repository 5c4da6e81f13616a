"""/refuge: a shelter under the village. Sealing its door ends the run and saves those inside.

After that, the player chooses the story's ending and a relic to pass on to their next run.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.routes import line as routes
from bot.screens.home.panel import panel
from bot.screens.kit.screen import Screen
from bot.screens.line import refuge as screens
from bot.turns.turn import Turn
from game.core import Game
from game.lifecycle import ending
from game.systems.digger.death import line_has_ended
from game.systems.refuge import door, halls

Result = TypeVar("Result")


class RefugeCog(GameCog):
    @app_commands.command(description="Cut halls below, send the village down, and seal the door.")
    async def refuge(self, interaction: Interaction) -> None:
        await self.show_refuge(interaction, routes.RefugePage())

    @handles(routes.RefugePage)
    async def show_refuge(self, interaction: Interaction, _: routes.RefugePage) -> None:
        await show(interaction, _refuge_page(await visits.look(interaction)))

    @handles(routes.CutHall)
    async def dig_hall(self, interaction: Interaction, route: routes.CutHall) -> None:
        await _act_and_show(interaction, route, halls.cut, screens.hall_begun)

    @handles(routes.SendDown)
    async def set_sending_down(self, interaction: Interaction, route: routes.SendDown) -> None:
        action = partial(door.set_sending, on=route.on)
        await _act_and_show(interaction, route, action, screens.sending_ordered)

    @handles(routes.SealAtBreach)
    async def set_auto_seal(self, interaction: Interaction, route: routes.SealAtBreach) -> None:
        action = partial(door.set_seals_at_breach, on=route.on)
        await _act_and_show(interaction, route, action, screens.sealing_ordered)

    @handles(routes.AskToSeal)
    async def ask_to_seal(self, interaction: Interaction, _: routes.AskToSeal) -> None:
        await show(interaction, _seal_confirmation(await visits.look(interaction)))

    @handles(routes.SealDoor)
    async def seal(self, interaction: Interaction, route: routes.SealDoor) -> None:
        await visits.act_unless_stale(
            interaction, route, ending.seal, on_done=panel, on_stale=_seal_confirmation
        )

    @handles(routes.ChooseEnding)
    async def choose_ending(self, interaction: Interaction, route: routes.ChooseEnding) -> None:
        action = partial(ending.choose, ending=route.ending)
        await visits.act_unless_stale(interaction, route, action, on_done=panel, on_stale=panel)

    @handles(routes.PassOn)
    async def pass_on_relic(self, interaction: Interaction, route: routes.PassOn) -> None:
        action = partial(ending.leave_relic, relic=route.relic)
        await visits.act_unless_stale(interaction, route, action, on_done=panel, on_stale=panel)


async def _act_and_show(
    interaction: Interaction,
    route: routes.CutHall | routes.SendDown | routes.SealAtBreach,
    action: Callable[[Game], Result],
    describe: Callable[[Turn[Result]], str],
) -> None:
    screen: Callable[[Turn[object], str], Screen] = panel if route.on_panel else _refuge_page
    await visits.act_unless_stale(
        interaction,
        route,
        action,
        on_done=lambda turn: screen(turn, describe(turn)),
        on_stale=screen,
    )


def _refuge_page(turn: Turn[object], message: str = "") -> Screen:
    return (panel if line_has_ended(turn.game) else screens.page)(turn, message)


def _seal_confirmation(turn: Turn[object], message: str = "") -> Screen:
    return (panel if line_has_ended(turn.game) else screens.ask_to_seal)(turn, message)
