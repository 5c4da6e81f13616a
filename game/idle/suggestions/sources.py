"""Where things come from, by the tables and the tunnels alone: no hidden tile is read."""

from functools import cache

from game.content import Content
from game.core import Game
from game.grid import STRATUM_ROWS, STRATUM_TILES
from game.state.sections import DEEPER
from game.systems.mine import picks
from game.units import WHOLE, ceil_div

_WHOLE_STRATUM = (1 << STRATUM_TILES) - 1


def forage_for(game: Game, good: str) -> str | None:
    """The forage that gives a good, unless it has run out."""
    for key, forage in game.content.forage.items():
        if forage.gives == good and (game.save.hands.rocks or not forage.finite):
            return key
    return None


def can_reach(game: Game, depth: int) -> bool:
    return depth // STRATUM_ROWS <= picks.tier(game)


def ground_left(game: Game, goal: str) -> int:
    """The tiles not yet begun, in the strata that hold a goal and that the pick in hand opens."""
    dug, tasks, tier = game.save.world.dug, game.save.tasks, picks.tier(game)
    if tasks.progress and tasks.positions:
        dug |= 1 << tasks.positions[0]
    return sum(
        STRATUM_TILES - (dug >> index * STRATUM_TILES & _WHOLE_STRATUM).bit_count()
        for index in _strata_with(game.content, goal)
        if index <= tier
    )


@cache
def _strata_with(content: Content, goal: str) -> list[int]:
    return [
        index
        for index, stratum in enumerate(content.strata.values())
        if goal == DEEPER or goal in stratum.mix or goal in stratum.veins
    ]


def tiles_for(game: Game, material: str, amount: int) -> int:
    """A guess that allows for the rock between the veins."""
    tiles = ceil_div(amount * WHOLE, game.content.materials[material].per_tile)
    return ceil_div(tiles * game.rules.advice.detour, WHOLE)


def shifts_for(game: Game, material: str, amount: int) -> int:
    each = picks.tile_seconds(game, picks.in_hand(game))[material]
    return ceil_div(tiles_for(game, material, amount) * each, game.rules.shifts.work_seconds)
