"""From a goal to a connected route. It chooses by what the player has seen, and nothing more."""

from collections.abc import Iterable, Iterator
from functools import cache
from struct import unpack

from game.core import Game
from game.grid import (
    DEPTH,
    SHAFT_X,
    STRATUM_ROWS,
    STRATUM_TILES,
    TILES,
    WIDTH,
    TileSet,
    positions_in,
    spread,
)
from game.state.sections import DEEPER
from game.systems.mine import picks, terrain

_OUTWARD = (*range(SHAFT_X + 1, WIDTH), *range(SHAFT_X - 1, -1, -1))
_FULL_ROW = (1 << WIDTH) - 1


class Planner:
    """Each tile that it yields touches one that is dug, queued or yielded before it."""

    def __init__(self, game: Game, queued: TileSet) -> None:
        self._game = game
        self._open = game.save.world.dug | queued
        self._strata = picks.tier(game) + 1
        self._spacing = 2 * game.rules.digging.sight + 1
        self._rows: list[int] = []
        self._shaft_rows = 0

    def route(self, goal: str) -> Iterator[int]:
        if goal == DEEPER:
            strata = list(reversed(range(self._strata)))
        else:
            strata = [
                index for index in terrain.abundance(self._game, goal) if index < self._strata
            ]
            seen = terrain.revealed(self._game)
            for index in strata:
                yield from self._veins(index, terrain.deposits(self._game, index, goal) & seen)
        self._rows = list(unpack(f"<{DEPTH}Q", self._open.to_bytes(TILES // 8, "little")))
        if goal == DEEPER:
            yield from self._descend()
        for index in strata:
            yield from self._prospect(index)

    def _veins(self, index: int, targets: TileSet) -> Iterator[int]:
        """Follow revealed veins from wherever they touch a tunnel, then cut through to the rest."""
        # Working on just the rows in question keeps the integers, and so the cost, small.
        margin = self._game.rules.digging.sight * WIDTH
        start = max(0, index * STRATUM_TILES - margin)
        end = (index + 1) * STRATUM_TILES + margin
        window = (1 << end - start) - 1
        cuttable = (1 << min(end, self._strata * STRATUM_TILES) - start) - 1
        opened = self._open >> start & window
        targets = targets >> start & ~opened
        while targets and (edge := spread(opened) & ~opened & cuttable):
            step = targets & edge or _nearest(edge, targets)
            for position in positions_in(step):
                yield start + position
            opened |= step
            targets &= ~step
        self._open |= opened << start

    def _descend(self) -> Iterator[int]:
        """Sink the shaft as far as the pick allows, with galleries to show what is there.

        A gallery that was left half cut is finished, so planning again is no short cut.
        """
        strata = list(self._game.content.strata.values())
        recent = self._game.run.depth_reached - self._spacing
        for y in range(self._strata * STRATUM_ROWS):
            if y > recent or not self._rows[y] >> SHAFT_X & 1:
                reach = strata[y // STRATUM_ROWS].gallery if self._is_gallery(y) else 0
                yield from self._cut(y, _within(reach))

    def _prospect(self, index: int) -> Iterator[int]:
        """Galleries, spaced to reveal all that lies between them; then what lies between."""
        rows = range(index * STRATUM_ROWS, (index + 1) * STRATUM_ROWS)
        for y in sorted(rows, key=self._is_gallery, reverse=True):
            if self._rows[y] != _FULL_ROW:
                yield from self._sink_shaft_to(y)
                yield from self._cut(y, _OUTWARD)

    def _sink_shaft_to(self, last: int) -> Iterator[int]:
        for y in range(self._shaft_rows, last + 1):
            if not self._rows[y] >> SHAFT_X & 1:
                yield from self._cut(y, [SHAFT_X])
        self._shaft_rows = max(self._shaft_rows, last + 1)

    def _cut(self, y: int, columns: Iterable[int]) -> Iterator[int]:
        for x in columns:
            if not self._rows[y] >> x & 1:
                self._rows[y] |= 1 << x
                yield y * WIDTH + x

    def _is_gallery(self, y: int) -> bool:
        return y % self._spacing == self._spacing // 2


@cache
def _within(reach: int) -> tuple[int, ...]:
    return (SHAFT_X, *(x for x in _OUTWARD if abs(x - SHAFT_X) <= reach))


def _nearest(edge: TileSet, targets: TileSet) -> TileSet:
    """The one tile of `edge` that is closest to the deepest target."""
    around = 1 << targets.bit_length() - 1
    while not around & edge:
        around = spread(around)
    return 1 << (around & edge).bit_length() - 1
