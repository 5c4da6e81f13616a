"""Ways to more wall: raise it, dig for it, or craft it."""

from collections.abc import Iterable

from game.core import Game
from game.grid import STRATUM_ROWS
from game.idle.estimates import OrdersEstimate, WallEstimate
from game.idle.moves import Move, Suggestion, Verb
from game.idle.suggestions import sources
from game.state.sections import DEEPER
from game.systems import unlocks
from game.systems.digger import gathering
from game.systems.siege import walls
from game.units import Goods, times


def wall(game: Game, stock: Goods, materials: Iterable[str]) -> Suggestion | None:
    """Of the material that would buy the most time, beyond what standing orders will buy."""
    front, best, orders = walls.weakest_front(game), None, None
    most = game.rules.advice.least_wall_seconds
    for material in materials:
        held = stock.get(material, 0)
        if held and walls.seconds_bought(game, front, material, held) > most:
            blocks = min(held, walls.room_for(game, front, material), walls.MOST_BLOCKS)
            orders = orders or OrdersEstimate(game)
            added = orders.added(material, blocks)
            if (seconds := walls.seconds_bought(game, front, material, added)) > most:
                most, best = seconds, (material, blocks, added)
    if best is None:
        return None
    material, blocks, added = best
    seconds = WallEstimate(game, front).seconds(material, added)
    return Suggestion(Move(Verb.WALL, material, blocks), {material: blocks}, seconds)


def quarry(game: Game, shifts: int) -> Suggestion | None:
    """Shifts on the way down bring up the hardest rock in reach, and set an idle queue going.

    Until the shaft is through the soil, surface rocks make the better wall.
    """
    if not shifts:
        return None
    if game.save.tasks.tiles and game.run.depth_reached < STRATUM_ROWS:
        for key, forage in game.content.forage.items():
            if forage.finite and not gathering.obstacle(game, key):
                return Suggestion(Move(Verb.GATHER, key, min(shifts, game.save.hands.rocks)))
    return Suggestion(Move(Verb.DIG, DEEPER, shifts)) if sources.ground_left(game, DEEPER) else None


def prepare(game: Game, stock: Goods) -> Suggestion | None:
    """What takes no shift, and brings blocks later."""
    if not game.save.tasks.tiles and sources.ground_left(game, DEEPER):
        return Suggestion(Move(Verb.DIG, DEEPER))
    orders, workshop = game.save.crafts_underway, game.rules.workshop
    if len(orders) >= workshop.orders:
        return None
    for key in reversed(game.rules.walls.plain_materials):
        recipe = game.content.recipes.get(key)
        if recipe is None or key in orders:
            continue
        batches = min(stock.get(good, 0) // amount for good, amount in recipe.cost.items())
        batches = min(batches, workshop.batches, game.rules.advice.urgent_seconds // recipe.seconds)
        if batches and unlocks.are_met(game, recipe.needs):
            move = Move(Verb.CRAFT, key, batches * recipe.amount)
            return Suggestion(move, times(recipe.cost, batches))
    return None
