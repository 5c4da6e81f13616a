"""Every all-time board can be reached and scored on. A new board fails here until it can."""

import pytest

from bot.screens.community.boards import TITLES
from db.boards import Board
from tests.support import games


def run_that_scores_on_every_board():
    game = games.late()
    game.run.discoveries_found, game.run.souls_saved = 3, 5
    return game


@pytest.mark.parametrize("board", Board)
async def test_a_lone_player_who_has_scored_is_first_on_the_board(world, alice, board):
    assert board in TITLES, "Without a title, a board is missing from /top."
    await alice.plant(run_that_scores_on_every_board())
    await world.bot.turns.enter_on_boards(alice.id)

    page = await alice.command("top", board=board.value, scope="everywhere")

    assert "You are **first** of 1." in page.text, "The run above scores 0 on this board."
