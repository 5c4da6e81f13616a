"""The chores for the wall: craft spare goods into harder blocks, and raise the hardest first."""

from collections.abc import Iterator

from game.core import Game
from game.idle.moves import Move, Verb
from game.routine import sources
from game.routine.plan import Plan
from game.systems import unlocks
from game.systems.mine import digging
from game.systems.siege import maw, walls
from game.systems.works import crafts
from game.units import UNIT, Goods, ceil_div


def falls_within(game: Game, seconds: int) -> bool:
    """Whether the wall, as it stands, would be breached within that many game seconds."""
    return maw.seconds_to_breach(game, walls.weakest_front(game), seconds) < seconds


def hardness(game: Game, material: str) -> int:
    """Return the effort that the Maw now needs to eat one block."""
    return walls.block_hp(game, material) // maw.eating_speed(game, material)


def refinements(game: Game) -> list[str]:
    """Return the unlocked recipes that make more wall than their inputs would, best first."""
    return [
        key
        for key, recipe in reversed(game.content.recipes.items())  # The best are listed last.
        if key in game.content.materials
        and game.content.materials[key].wall_hp
        and unlocks.are_met(game, recipe.needs)
        and hardness(game, key) * crafts.batch_yield(game, key) // UNIT
        > sum(hardness(game, good) * amount for good, amount in recipe.cost.items())
    ]


def want_ingredients(game: Game, plan: Plan) -> None:
    """Dig for what better blocks are made of, once the shaft is as deep as it can go."""
    rules = game.rules.work
    if not (digging.is_at_pick_limit(game) or falls_within(game, rules.thin_wall_seconds)):
        return
    for key in refinements(game):
        for good, amount in game.content.recipes[key].cost.items():
            missing = rules.batches_stocked * amount - game.save.inventory.get(good, 0)
            if missing > 0:
                plan.dig(good, missing)


def want_rock(game: Game, plan: Plan) -> None:
    """Before anything else, dig whichever block gives the most wall for the work."""
    materials = game.content.materials
    in_reach = [key for key in game.rules.walls.order_materials if sources.ground_left(game, key)]
    if in_reach:
        best = max(in_reach, key=lambda key: hardness(game, key) // materials[key].dig_seconds)
        plan.to_dig.pop(best, None)
        plan.to_dig = {best: game.rules.digging.queue_tiles} | plan.to_dig


def refine(game: Game, plan: Plan) -> Iterator[Move]:
    """Order blocks until the workshop has enough for one absence. Keep one slot for other wants."""
    rules, orders, spare = game.rules.work, game.save.crafts_underway, dict(plan.spare)
    slots = game.rules.workshop.orders - 1 - len(orders)
    for key in refinements(game):
        recipe = game.content.recipes[key]
        batches = rules.visit_seconds // crafts.batch_seconds(game, key)
        batches -= orders[key].batches if key in orders else 0
        batches = min(batches, crafts.free_batches(game, key))
        for good, amount in recipe.cost.items():
            batches = min(batches, spare.get(good, 0) // amount)
        if batches >= rules.min_batches and (key in orders or slots > 0):
            slots -= key not in orders
            for good, amount in recipe.cost.items():
                spare[good] -= amount * batches
            yield Move(Verb.CRAFT, key, batches * recipe.amount)


def raise_spare_blocks(game: Game, plan: Plan) -> Iterator[Move]:
    """Raise plain blocks. Those with other uses go in only when the wall is about to fall."""
    rules = game.rules.work
    if falls_within(game, rules.failing_wall_seconds):
        return raise_all_blocks(game, plan)
    inputs = {good for key in refinements(game) for good in game.content.recipes[key].cost}
    stock = {}
    for key in game.rules.walls.plain_materials:
        spare = plan.spare.get(key, 0) - (rules.inputs_stocked if key in inputs else 0)
        if spare >= rules.min_blocks:
            stock[key] = spare
    return _raise(game, stock, rules.min_blocks)


def raise_all_blocks(game: Game, plan: Plan) -> Iterator[Move]:
    materials = game.content.materials
    stock = {key: plan.spare.get(key, 0) for key in materials if materials[key].wall_hp}
    return _raise(game, {key: spare for key, spare in stock.items() if spare}, 1)


def _raise(game: Game, stock: Goods, min_blocks: int) -> Iterator[Move]:
    """Yield a move for each material that fits on the weaker front. Two fronts take turns."""
    front, fronts = walls.weakest_front(game), len(game.save.maw.fronts)
    for key in walls.hardest_first(game, stock):
        share = max(min(stock[key], min_blocks), ceil_div(stock[key], fronts))
        blocks = min(share, walls.blocks_that_fit(game, front, key), walls.MAX_BLOCKS)
        if blocks >= min_blocks:
            yield Move(Verb.WALL, key, blocks)
