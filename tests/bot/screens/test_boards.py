import pytest

from bot.screens.community import boards
from db.boards import Board, Contest


@pytest.mark.parametrize("board", [*Board, *Contest])
def test_every_board_has_a_title_and_so_a_place_in_the_menus(board):
    assert board in boards.TITLES, f"Add the title of {board!r} to {boards.__file__}"
