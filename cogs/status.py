"""/status shows the panel, the game's home screen. /pause and the panel's buttons are here too."""

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.routes import Home
from bot.routes.line import Pause, Resume
from bot.routes.work import KeepDigging, MakeMove
from bot.screens.home.panel import panel
from bot.screens.kit import results
from game.core import Game
from game.idle import moves
from game.lifecycle.manager import pause_game, resume_game
from game.systems.mine import digging

_RESUMED = "**Back to work.**"


class StatusCog(GameCog):
    @app_commands.command(description="What happened, how long you have, and what to do now.")
    async def status(self, interaction: Interaction) -> None:
        await self.show_panel(interaction, Home())

    @app_commands.command(description="Stop your clock, or start it again.")
    async def pause(self, interaction: Interaction) -> None:
        turn = await visits.act(interaction, _pause_or_resume)
        message = "" if turn.game.save.clock.is_paused else _RESUMED
        await show(interaction, panel(turn, message, with_picture=False))

    @handles(Home)
    async def show_panel(self, interaction: Interaction, _: Home) -> None:
        await show(interaction, panel(await visits.look(interaction)))

    @handles(MakeMove)
    async def make_suggested_move(self, interaction: Interaction, route: MakeMove) -> None:
        move = moves.Move(route.verb, route.subject, route.amount, route.side)
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: moves.make(game, move),
            on_done=lambda turn: panel(turn, results.describe_move(turn, move)),
            on_stale=panel,
        )

    @handles(KeepDigging)
    async def keep_digging(self, interaction: Interaction, _: KeepDigging) -> None:
        turn = await visits.act(interaction, digging.dig)  # The same as /dig with no options.
        await show(interaction, panel(turn, results.describe_dig(turn, turn.result)))

    @handles(Pause)
    async def stop_clock(self, interaction: Interaction, _: Pause) -> None:
        await show(interaction, panel(await visits.act(interaction, pause_game)))

    @handles(Resume)
    async def start_clock(self, interaction: Interaction, _: Resume) -> None:
        await show(interaction, panel(await visits.act(interaction, resume_game), _RESUMED))


def _pause_or_resume(game: Game) -> None:
    (resume_game if game.save.clock.is_paused else pause_game)(game)
