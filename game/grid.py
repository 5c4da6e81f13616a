"""The world's grid. A position is `y * WIDTH + x`, and a set of tiles is one big integer."""

from collections.abc import Iterable, Iterator

WIDTH, DEPTH = 64, 342
SHAFT_X = WIDTH // 2
STRATUM_ROWS = 57
STRATUM_TILES = STRATUM_ROWS * WIDTH
TILES = WIDTH * DEPTH

Board = int
"""A set of tiles: bit `position` is set for each."""

EVERYWHERE: Board = (1 << TILES) - 1
_WEST_EDGE: Board = EVERYWHERE // ((1 << WIDTH) - 1)
_NOT_WEST: Board = EVERYWHERE ^ _WEST_EDGE
_NOT_EAST: Board = EVERYWHERE ^ _WEST_EDGE << WIDTH - 1


def coordinates(position: int) -> tuple[int, int]:
    return position % WIDTH, position // WIDTH


def board_of(positions: Iterable[int]) -> Board:
    board = 0
    for position in positions:
        board |= 1 << position
    return board


def positions_in(board: Board) -> Iterator[int]:
    """Deepest first."""
    while board:
        position = board.bit_length() - 1
        yield position
        board ^= 1 << position


def spread(board: Board) -> Board:
    """The tiles of `board`, and those that share an edge with one."""
    sideways = (board & _NOT_EAST) << 1 | (board & _NOT_WEST) >> 1
    return (board | sideways | board << WIDTH | board >> WIDTH) & EVERYWHERE
