"""How a player who plans well keeps the wall: refine what pays, and raise the hardest first."""

from functools import partial

from game.balance.playthrough import Playthrough
from game.core import Game
from game.idle.suggestions import blocks
from game.systems.siege import maw, walls
from game.systems.works import crafts
from game.units import DAY, HOUR, Goods, ceil_div, scaled

_PERIL_SECONDS = 2 * DAY
_LAST_SECONDS = 9 * HOUR
_HEAP = 150


def defend(play: Playthrough, spare: Goods, shunned: frozenset[str]) -> None:
    """What has other uses goes into the wall only when the Maw is nearly through."""
    game = play.game
    _refine(play, spare, shunned)
    kept = shunned | _inputs(game, shunned)
    orders = game.save.standing_orders
    wanted = [key for key in game.rules.walls.order_materials if key not in kept]
    if orders.unlocked and orders.materials != wanted:
        play.do(partial(walls.set_standing_orders, materials=wanted))
    plain = game.rules.walls.plain_materials
    _raise(play, {key: spare.get(key, 0) for key in plain if key not in kept})
    for stock, seconds in ((spare, _PERIL_SECONDS), (game.save.inventory, _LAST_SECONDS)):
        if is_within(game, seconds):
            _raise(play, {key: n for key, n in stock.items() if key not in shunned})


def _raise(play: Playthrough, stock: Goods) -> None:
    game, fronts = play.game, play.game.save.maw.fronts
    blocks_held = [key for key, n in stock.items() if n and game.content.materials[key].wall_hp]
    for key in sorted(blocks_held, key=partial(blocks.hardness, game), reverse=True):
        for _ in fronts:
            room = walls.room_for(game, walls.weakest_front(game), key)
            held = game.save.inventory.get(key, 0)
            if count := min(ceil_div(stock[key], len(fronts)), held, room, walls.MOST_BLOCKS):
                play.do(partial(walls.raise_wall, material=key, blocks=count))


def is_within(game: Game, seconds: int) -> bool:
    """Whether the wall as it stands would fall that soon."""
    return maw.seconds_to_breach(game, walls.weakest_front(game), seconds) < seconds


def _refine(play: Playthrough, spare: Goods, shunned: frozenset[str]) -> None:
    """A day's work at a time, with one bench kept free for building."""
    game, orders = play.game, play.game.save.crafts_underway
    for key in refinements(game, shunned):
        if key not in orders and len(orders) >= game.rules.workshop.orders - 1:
            continue
        recipe = game.content.recipes[key]
        waiting = orders[key].batches if key in orders else 0
        batches = min(spare.get(good, 0) // n for good, n in recipe.cost.items())
        batches = min(batches, scaled(DAY, game.mods.craft_speed) // recipe.seconds - waiting)
        if batches > 0:
            play.do(partial(crafts.craft, name=key, amount=batches * recipe.amount))
            for good, amount in recipe.cost.items():
                spare[good] -= amount * batches


def refinements(game: Game, shunned: frozenset[str]) -> list[str]:
    return [key for key in blocks.refinements(game) if key not in shunned]


def _inputs(game: Game, shunned: frozenset[str]) -> set[str]:
    """What is worth more in the workshop than in the wall, until a heap of it has built up."""
    return {
        good
        for key in refinements(game, shunned)
        for good in game.content.recipes[key].cost
        if game.save.inventory.get(good, 0) < _HEAP
    }
