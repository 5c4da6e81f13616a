"""/status shows the panel, the game's home screen. /work, /pause and its buttons are here too."""

from functools import partial

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.routes import Home
from bot.routes.line import Pause, Resume
from bot.routes.work import Brace, Work
from bot.screens.home.panel import after_routine, panel
from bot.turns.costly_moves import MoveKind
from game.core import Game
from game.idle import offers
from game.lifecycle.manager import pause_game, resume_game
from game.routine import BRACE, WORK

_RESUMED = "**Back to work.**"


class StatusCog(GameCog):
    @app_commands.command(description="What happened, how long you have, and what to do now.")
    async def status(self, interaction: Interaction) -> None:
        await self.show_panel(interaction, Home())

    @app_commands.command(description="Do all the chores: build, craft, gather, dig and wall.")
    @app_commands.describe(brace="Put everything into lasting, at the cost of growth.")
    async def work(self, interaction: Interaction, brace: bool = False) -> None:
        if brace:
            await self.brace(interaction, Brace(by_command=True))
        else:
            await self.do_chores(interaction, Work())

    @app_commands.command(description="Stop your clock, or start it again.")
    async def pause(self, interaction: Interaction) -> None:
        turn = await visits.act(interaction, _pause_or_resume)
        message = "" if turn.game.save.clock.is_paused else _RESUMED
        await show(interaction, panel(turn, message, with_picture=False))

    @handles(Home)
    async def show_panel(self, interaction: Interaction, _: Home) -> None:
        await show(interaction, panel(await visits.look(interaction)))

    @handles(Work)
    async def do_chores(self, interaction: Interaction, _: Work) -> None:
        action = partial(offers.accept, chosen=WORK)
        turn = await visits.act(interaction, action, kind=MoveKind.ROUTINE)
        await show(interaction, after_routine(turn, WORK))

    @handles(Brace)
    async def brace(self, interaction: Interaction, route: Brace) -> None:
        action = partial(offers.accept, chosen=BRACE, only_if_offered=not route.by_command)
        turn = await visits.act(interaction, action, kind=MoveKind.ROUTINE)
        await show(interaction, after_routine(turn, BRACE))

    @handles(Pause)
    async def stop_clock(self, interaction: Interaction, _: Pause) -> None:
        await show(interaction, panel(await visits.act(interaction, pause_game)))

    @handles(Resume)
    async def start_clock(self, interaction: Interaction, _: Resume) -> None:
        await show(interaction, panel(await visits.act(interaction, resume_game), _RESUMED))


def _pause_or_resume(game: Game) -> None:
    (resume_game if game.save.clock.is_paused else pause_game)(game)
