"""The mine's grid of tiles. A position is `y * WIDTH + x`, with y counted down from its top row."""

from collections.abc import Iterable, Iterator
from typing import Final

WIDTH: Final = 64
DEPTH: Final = 342
SHAFT_X: Final = WIDTH // 2  # the column of the mine's main shaft
STRATUM_ROWS: Final = 57  # the height of each stratum (layer of rock)
STRATUM_TILES = STRATUM_ROWS * WIDTH
TILES = WIDTH * DEPTH  # Not `Final`, or mypyc would inline the masks below as too long a literal.

TileSet = int  # a set of tiles as a bit mask, with bit `position` set for each

ALL_TILES: TileSet = (1 << TILES) - 1
_WEST_EDGE: TileSet = ALL_TILES // ((1 << WIDTH) - 1)
_NOT_WEST: TileSet = ALL_TILES ^ _WEST_EDGE
_NOT_EAST: TileSet = ALL_TILES ^ _WEST_EDGE << WIDTH - 1


def coordinates(position: int) -> tuple[int, int]:
    return position % WIDTH, position // WIDTH


def tile_set(positions: Iterable[int]) -> TileSet:
    """Build the mask near bit 0 and shift it once, as each step on a large integer is slow."""
    listed, tiles = list(positions), 0
    first = min(listed, default=0)
    for position in listed:
        tiles |= 1 << position - first
    return tiles << first


def positions_in(tiles: TileSet) -> Iterator[int]:
    """Yield each position in the set, deepest first."""
    while tiles:
        position = tiles.bit_length() - 1
        yield position
        tiles ^= 1 << position


def with_neighbours(tiles: TileSet) -> TileSet:
    """Return `tiles` together with every tile that shares an edge with one of them."""
    sideways = (tiles & _NOT_EAST) << 1 | (tiles & _NOT_WEST) >> 1
    return (tiles | sideways | tiles << WIDTH | tiles >> WIDTH) & ALL_TILES
