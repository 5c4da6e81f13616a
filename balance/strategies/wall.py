"""How the devoted scripted player builds the wall that keeps the monster (the Maw) out.

It refines raw materials into harder blocks where that pays, and builds with the hardest first.
`spare` is the goods that its other plans do not need. `avoided` is the materials that this variant
of the player never uses, to measure their worth. Standing orders make villagers build each day.
"""

from functools import partial

from balance.playthrough import Playthrough
from game.core import Game
from game.idle.suggestions import blocks
from game.systems.siege import maw, walls
from game.systems.works import crafts
from game.units import DAY, HOUR, Goods, ceil_div, scaled

_DANGER_SECONDS = 2 * DAY  # With a breach this close, it builds with anything spare.
_EMERGENCY_SECONDS = 9 * HOUR  # With a breach this close, it builds with anything at all.
_SURPLUS_AMOUNT = 150  # With this much of an ingredient in store, it is no longer reserved.


def defend(play: Playthrough, spare: Goods, avoided: frozenset[str]) -> None:
    """Refine and build. Materials with other uses go in only when the wall is about to fall."""
    game = play.game
    _refine(play, spare, avoided)
    reserved = avoided | _reserved_for_refining(game, avoided)
    orders = game.save.standing_orders
    wanted = [key for key in game.rules.walls.order_materials if key not in reserved]
    if orders.unlocked and orders.materials != wanted:
        play.do(walls.set_standing_orders, materials=wanted)
    plain = game.rules.walls.plain_materials
    _build_with(play, {key: spare.get(key, 0) for key in plain if key not in reserved})
    for stock, seconds in ((spare, _DANGER_SECONDS), (game.save.inventory, _EMERGENCY_SECONDS)):
        if falls_within(game, seconds):
            _build_with(play, {key: n for key, n in stock.items() if key not in avoided})


def _build_with(play: Playthrough, stock: Goods) -> None:
    """Build with up to these amounts, shared between the fronts (the sides under attack)."""
    game, fronts = play.game, play.game.save.maw.fronts
    blocks_held = [key for key, n in stock.items() if n and game.content.materials[key].wall_hp]
    for key in sorted(blocks_held, key=partial(blocks.hardness, game), reverse=True):
        for _ in fronts:
            capacity = walls.blocks_that_fit(game, walls.weakest_front(game), key)
            held = game.save.inventory.get(key, 0)
            if count := min(ceil_div(stock[key], len(fronts)), held, capacity, walls.MAX_BLOCKS):
                play.do(walls.raise_wall, material=key, blocks=count)


def falls_within(game: Game, seconds: int) -> bool:
    """Whether the wall as it is now would be breached within that many game seconds."""
    return maw.seconds_to_breach(game, walls.weakest_front(game), seconds) < seconds


def _refine(play: Playthrough, spare: Goods, avoided: frozenset[str]) -> None:
    """Order up to a day's crafting of each block, deducted from `spare`. Keep one slot free."""
    game, orders = play.game, play.game.save.crafts_underway
    for key in refinements(game, avoided):
        if key not in orders and len(orders) >= game.rules.workshop.orders - 1:
            continue
        recipe = game.content.recipes[key]
        waiting = orders[key].batches if key in orders else 0
        batches = min(spare.get(good, 0) // n for good, n in recipe.cost.items())
        batches = min(batches, scaled(DAY, game.mods.craft_speed) // recipe.seconds - waiting)
        if batches > 0:
            play.do(crafts.craft, name=key, amount=batches * recipe.amount)
            for good, amount in recipe.cost.items():
                spare[good] -= amount * batches


def refinements(game: Game, avoided: frozenset[str]) -> list[str]:
    return [key for key in blocks.refinements(game) if key not in avoided]


def _reserved_for_refining(game: Game, avoided: frozenset[str]) -> set[str]:
    return {
        good
        for key in refinements(game, avoided)
        for good in game.content.recipes[key].cost
        if game.save.inventory.get(good, 0) < _SURPLUS_AMOUNT
    }
