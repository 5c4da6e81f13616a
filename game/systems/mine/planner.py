"""Chooses the tiles to dig for a goal (a material or `DEEPER`), using only what has been seen.

The mine is a vertical shaft with galleries (horizontal tunnels). A stratum is a band of rows, given
here by its `index`. A `TileSet` is an integer with one bit for each position.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from game.core import Game
from game.grid import (
    SHAFT_X,
    STRATUM_ROWS,
    STRATUM_TILES,
    WIDTH,
    TileSet,
    positions_in,
    with_neighbours,
)
from game.state.digger import DEEPER
from game.systems.mine import picks, terrain

_COLUMNS_FROM_SHAFT = (*range(SHAFT_X + 1, WIDTH), *range(SHAFT_X - 1, -1, -1))  # East, then west.
_FULL_ROW = (1 << WIDTH) - 1


class Planner:
    """Yields positions, each next to one that is already dug, queued or yielded."""

    def __init__(self, game: Game, queued: TileSet) -> None:
        self._game = game
        self._open = game.save.world.dug | queued  # tiles that are dug, or will be
        self._reachable_strata = picks.tier(game) + 1
        self._gallery_spacing = 2 * game.rules.digging.sight + 1
        self._rows: list[int] = []  # `_open` as a bit mask per row; `route` switches to this
        self._shaft_rows = 0  # rows from the top in which the shaft is known to be open

    def route(self, goal: str) -> Iterator[int]:
        if goal == DEEPER:
            strata = list(reversed(range(self._reachable_strata)))
        else:
            richest_first = terrain.abundance(self._game, goal)
            strata = [index for index in richest_first if index < self._reachable_strata]
            seen = terrain.revealed(self._game)
            for index in strata:
                targets = terrain.deposits(self._game, index, goal) & seen
                yield from self._follow_veins(index, targets)
        self._rows = terrain.row_masks(self._open)
        if goal == DEEPER:
            yield from self._descend()
        for index in strata:
            yield from self._prospect(index)

    def _follow_veins(self, index: int, targets: TileSet) -> Iterator[int]:
        """Dig the `targets` that touch a tunnel, and tunnel through to the others."""
        # Working on just the rows in question keeps the integers, and so the cost, small.
        margin = self._game.rules.digging.sight * WIDTH
        start = max(0, index * STRATUM_TILES - margin)
        end = (index + 1) * STRATUM_TILES + margin
        window = (1 << end - start) - 1
        cuttable = (1 << min(end, self._reachable_strata * STRATUM_TILES) - start) - 1
        opened = self._open >> start & window
        targets = targets >> start & ~opened
        while targets and (edge := with_neighbours(opened) & ~opened & cuttable):
            step = targets & edge or _nearest(edge, targets)
            for position in positions_in(step):
                yield start + position
            opened |= step
            targets &= ~step
        self._open |= opened << start

    def _descend(self) -> Iterator[int]:
        """Dig the shaft as deep as the pick allows, with short galleries that reveal the ground."""
        strata = list(self._game.content.strata.values())
        # Rows near the bottom of the shaft are revisited, so that a half-dug gallery is finished.
        revisit_below_y = self._game.run.depth_reached - self._gallery_spacing
        for y in range(self._reachable_strata * STRATUM_ROWS):
            if y > revisit_below_y or not self._rows[y] >> SHAFT_X & 1:
                half_width = strata[y // STRATUM_ROWS].gallery if self._is_gallery(y) else 0
                yield from self._dig_columns(y, _columns_near_shaft(half_width))

    def _prospect(self, index: int) -> Iterator[int]:
        """Dig a whole stratum: first the galleries, which reveal all of it, then the other rows."""
        rows = range(index * STRATUM_ROWS, (index + 1) * STRATUM_ROWS)
        for y in sorted(rows, key=self._is_gallery, reverse=True):
            if self._rows[y] != _FULL_ROW:
                yield from self._sink_shaft_to(y)
                yield from self._dig_columns(y, _COLUMNS_FROM_SHAFT)

    def _sink_shaft_to(self, last_y: int) -> Iterator[int]:
        for y in range(self._shaft_rows, last_y + 1):
            if not self._rows[y] >> SHAFT_X & 1:
                yield from self._dig_columns(y, [SHAFT_X])
        self._shaft_rows = max(self._shaft_rows, last_y + 1)

    def _dig_columns(self, y: int, columns: Iterable[int]) -> Iterator[int]:
        for x in columns:
            if not self._rows[y] >> x & 1:
                self._rows[y] |= 1 << x
                yield y * WIDTH + x

    def _is_gallery(self, y: int) -> bool:
        return y % self._gallery_spacing == self._gallery_spacing // 2


@cache
def _columns_near_shaft(distance: int) -> tuple[int, ...]:
    return (SHAFT_X, *(x for x in _COLUMNS_FROM_SHAFT if abs(x - SHAFT_X) <= distance))


def _nearest(edge: TileSet, targets: TileSet) -> TileSet:
    """Return one tile of `edge`, as close as any to the deepest target."""
    around = 1 << targets.bit_length() - 1
    while not around & edge:
        around = with_neighbours(around)
    return 1 << (around & edge).bit_length() - 1
