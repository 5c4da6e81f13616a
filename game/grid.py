"""The world's grid. A position is `y * WIDTH + x`, and a set of tiles is one big integer."""

from collections.abc import Iterable, Iterator
from typing import Final

WIDTH: Final = 64
DEPTH: Final = 342
SHAFT_X: Final = WIDTH // 2
STRATUM_ROWS: Final = 57
STRATUM_TILES = STRATUM_ROWS * WIDTH
TILES = WIDTH * DEPTH  # Were it final, mypyc would write out sets too long for Python to read.

TileSet = int
"""A set of tiles: bit `position` is set for each."""

EVERYWHERE: TileSet = (1 << TILES) - 1
_WEST_EDGE: TileSet = EVERYWHERE // ((1 << WIDTH) - 1)
_NOT_WEST: TileSet = EVERYWHERE ^ _WEST_EDGE
_NOT_EAST: TileSet = EVERYWHERE ^ _WEST_EDGE << WIDTH - 1


def coordinates(position: int) -> tuple[int, int]:
    return position % WIDTH, position // WIDTH


def tile_set(positions: Iterable[int]) -> TileSet:
    """Built near zero and then shifted, since a deep tile's own bit is kilobytes long."""
    listed, tiles = list(positions), 0
    first = min(listed, default=0)
    for position in listed:
        tiles |= 1 << position - first
    return tiles << first


def positions_in(tiles: TileSet) -> Iterator[int]:
    """Deepest first."""
    while tiles:
        position = tiles.bit_length() - 1
        yield position
        tiles ^= 1 << position


def spread(tiles: TileSet) -> TileSet:
    """The tiles of `tiles`, and those that share an edge with one."""
    sideways = (tiles & _NOT_EAST) << 1 | (tiles & _NOT_WEST) >> 1
    return (tiles | sideways | tiles << WIDTH | tiles >> WIDTH) & EVERYWHERE
