"""How a player who plans well keeps the wall."""

from functools import partial

from game.balance.playthrough import Playthrough
from game.core import Game
from game.idle.suggestions import sources
from game.state.sections import DEEPER
from game.systems import crafts, maw, unlocks, walls
from game.units import DAY, WHOLE, Goods, scaled

_SAFE_SECONDS = 12 * DAY
_PERIL_SECONDS = 2 * DAY
_ORDER_SECONDS = DAY


def defend(play: Playthrough, spare: Goods, shunned: frozenset[str]) -> None:
    game = play.game
    if game.save.standing_orders.unlocked and game.save.standing_orders.materials and shunned:
        kept = [key for key in game.save.standing_orders.materials if key not in shunned]
        play.do(partial(walls.set_standing_orders, materials=kept))
    if _seconds_left(game) < _PERIL_SECONDS:
        spare = dict(game.save.inventory)
    _refine(play, spare, shunned)
    for material in sorted(spare, key=partial(_hardness, game), reverse=True):
        if not _hardness(game, material) or _seconds_left(game) >= _SAFE_SECONDS:
            return
        for _ in game.save.maw.fronts if material not in shunned else ():
            front = walls.weakest_front(game)
            share = -(-spare[material] // len(game.save.maw.fronts))
            held = game.save.inventory.get(material, 0)
            if blocks := min(share, held, walls.room_for(game, front, material), walls.MOST_BLOCKS):
                play.do(partial(walls.raise_wall, material=material, blocks=blocks))


def _seconds_left(game: Game) -> int:
    return maw.seconds_to_breach(game, walls.weakest_front(game), _SAFE_SECONDS)


def _hardness(game: Game, material: str) -> int:
    """HP a block, as the Maw finds it now."""
    return game.content.materials[material].wall_hp * WHOLE // maw.appetite(game, material)


def _refine(play: Playthrough, spare: Goods, shunned: frozenset[str]) -> None:
    """Keep the workshop on whatever makes a harder wall than its inputs would."""
    game = play.game
    recipes, orders = game.content.recipes, game.save.crafts_underway
    for key in reversed(recipes):
        recipe = recipes[key]
        if key in orders or key in shunned or key not in game.content.materials:
            continue
        if len(orders) >= game.rules.workshop.orders - 1:
            return
        before = sum(_hardness(game, good) * n for good, n in recipe.cost.items())
        batches = min(spare.get(good, 0) // n for good, n in recipe.cost.items())
        batches = min(batches, scaled(_ORDER_SECONDS, game.mods.craft_speed) // recipe.seconds)
        gains = _hardness(game, key) * recipe.amount > before
        if batches and gains and unlocks.are_met(game, recipe.needs):
            play.do(partial(crafts.craft, name=key, amount=batches * recipe.amount))
            for good, n in recipe.cost.items():
                spare[good] -= n * batches


def richest_seam(game: Game) -> str:
    """What the best wall that the workshop can make is shortest of."""
    stock = game.save.inventory
    for key, recipe in reversed(game.content.recipes.items()):
        is_wall = key in game.content.materials and game.content.materials[key].wall_hp
        if is_wall and unlocks.are_met(game, recipe.needs):
            for good, amount in recipe.cost.items():
                if stock.get(good, 0) < 6 * amount and sources.can_dig(game, good):
                    return good
    return DEEPER
