"""A confirming button holds what it was offered for, and acts only while that lasts."""

from collections.abc import Callable
from typing import TypeVar

from bot.interactions.reply import Interaction, show
from bot.routes.offers import Offer
from bot.screens.home.panel import PASSED
from bot.screens.kit.screen import Screen
from bot.turns.turn import Turn
from game.core import Game

Result = TypeVar("Result")


class _Passed(Exception):
    pass


async def confirm(
    interaction: Interaction,
    offered: str | None,
    offer: Offer,
    action: Callable[[Game], Result],
    *,
    done: Callable[[Turn[Result]], Screen],
    present: Callable[[Turn[object], str], Screen],
) -> None:
    """Act and show `done`, or change nothing and show `present` under a line that says so.

    A command was offered for nothing, and always means the present.
    """

    def checked(game: Game) -> Result:
        if offered is not None and offer(game) != offered:
            raise _Passed
        return action(game)

    turns = interaction.client.turns
    try:
        screen = done(await turns.take(interaction, checked))
    except _Passed:
        screen = present(await turns.look(interaction), PASSED)
    await show(interaction, screen)
