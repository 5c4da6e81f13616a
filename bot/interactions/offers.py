"""The one way to act on a `Quoted`: only while it stands as its screen showed it."""

from collections.abc import Callable
from typing import TypeVar

from bot.interactions import visits
from bot.interactions.reply import Interaction, show
from bot.routes.quoted import Quoted
from bot.screens.home.panel import PASSED
from bot.screens.kit.screen import Screen
from bot.turns.turn import Turn
from game.core import Game

Result = TypeVar("Result")


class _Passed(Exception):
    pass


async def confirm(
    interaction: Interaction,
    route: Quoted,
    action: Callable[[Game], Result],
    *,
    done: Callable[[Turn[Result]], Screen],
    present: Callable[[Turn[object], str], Screen],
) -> None:
    """Act and show `done`, or change nothing and show `present` under a line that says so."""

    def checked(game: Game) -> Result:
        if not route.stands(game):
            raise _Passed
        return action(game)

    try:
        screen = done(await visits.take(interaction, checked))
    except _Passed:
        screen = present(await visits.look(interaction), PASSED)
    await show(interaction, screen)
