"""Where goods can be gathered or dug. It uses only what the player can see."""

from game.content.world import Building
from game.core import Game
from game.grid import STRATUM_TILES
from game.systems.digger import gathering
from game.systems.mine import picks, terrain
from game.systems.stores import survival
from game.units import FOOD, RATION, WATER, WHOLE, ceil_div

_WHOLE_STRATUM = (1 << STRATUM_TILES) - 1


def forage_for(game: Game, good: str) -> str | None:
    """Return the id of the kind of gathering that gives a good, unless it has run out."""
    for key, forage in game.content.forage.items():
        if forage.gives == good and (game.save.hands.rocks or not forage.finite):
            return key
    return None


def useful_shifts(game: Game, forage: str, shifts: int) -> int:
    """Return how many of the shifts would be worked before rocks run out or the store fills."""
    if gathering.why_refused(game, forage):
        return 0
    entry = game.content.forage[forage]
    if entry.gives in (FOOD, WATER):
        each = (gathering.shift_yield(game, forage) or 1) * RATION
        return min(shifts, max(1, survival.free_capacity(game, entry.gives) // each))
    return min(shifts, game.save.hands.rocks) if entry.finite else shifts


def supplies(building: Building, good: str) -> bool:
    """Whether the building produces `good`. A well's passive trickle counts as making water."""
    return good in building.makes or (good == WATER and "well_trickle" in building.effects.stats)


def ground_left(game: Game, material: str) -> int:
    """Count the undug tiles of any kind in the pick's reach, in the layers with that material."""
    tier = picks.tier(game)
    return sum(undug(game, index) for index in terrain.abundance(game, material) if index <= tier)


def tiles_of(game: Game, material: str) -> int:
    """Estimate the undug tiles of a material in the pick's reach."""
    tier, strata = picks.tier(game), terrain.abundance(game, material)
    return sum(strata[i] * undug(game, i) for i in strata if i <= tier) // STRATUM_TILES


def undug(game: Game, stratum: int) -> int:
    """Count the tiles of one layer of the mine on which digging has not begun."""
    dug, tasks = game.save.world.dug, game.save.tasks
    if tasks.progress and tasks.positions:
        dug |= 1 << tasks.positions[0]
    return STRATUM_TILES - (dug >> stratum * STRATUM_TILES & _WHOLE_STRATUM).bit_count()


def tiles_for(game: Game, material: str, amount: int) -> int:
    """Estimate the tiles to dig for that amount, allowing for the rock between the veins."""
    tiles = ceil_div(amount * WHOLE, game.content.materials[material].per_tile)
    return ceil_div(tiles * game.rules.work.detour, WHOLE)
