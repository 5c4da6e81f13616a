"""The want that pursues the player's chosen answer to an omen, until its aim is met."""

from typing import assert_never

from game.content import table_index
from game.core import Game
from game.idle.moves import Move, Verb
from game.routine import sources
from game.routine.plan import Plan
from game.state.siege import OmenWork
from game.systems import unlocks
from game.systems.omens import answers
from game.systems.siege import walls
from game.systems.stores import inventory
from game.systems.works import crafts
from game.units import WHOLE, ceil_div


def want(game: Game, plan: Plan) -> None:
    part = answers.progress(game)
    if part is None or not part.left:
        return
    counted = table_index.ids_counted(game.content, part.answer)
    match part.answer.work:
        case OmenWork.OFFERED:
            _offer(game, plan, part.omen_id)
        case OmenWork.GATHERED:
            plan.gather(counted[0], part.left)
        case OmenWork.CRAFTED:
            _craft(game, plan, counted, part.left)
        case OmenWork.DUG:
            _dig(game, plan, counted, part.left)
        case OmenWork.RAISED:
            _raise(game, plan, counted, part.left)
        case _:
            assert_never(part.answer.work)


def _offer(game: Game, plan: Plan, omen_id: str) -> None:
    terms = answers.open_offering(game)
    if terms is None or not plan.claim(terms.costs):
        return
    if plan.can_spare(terms):
        plan.ready.append(Move(Verb.OFFER, omen_id))
    elif terms.deal.shifts > plan.shifts:  # Save them up, or frequent visits would never pay.
        plan.shifts = 0


def _craft(game: Game, plan: Plan, counted: list[str], batches: int) -> None:
    """Order the batches that are still missing, of the recipe that the stock best covers."""
    recipes, orders = game.content.recipes, game.save.crafts_underway
    batches -= sum(order.batches for key, order in orders.items() if key in counted)
    unlocked = [key for key in counted if unlocks.are_met(game, recipes[key].needs)]
    if batches > 0 and unlocked:
        key = max(
            unlocked, key=lambda key: inventory.times_affordable(game, recipes[key].cost, batches)
        )
        on_order = orders[key].batches if key in orders else 0
        plan.craft(key, crafts.yield_of(game, key, on_order + batches))


def _raise(game: Game, plan: Plan, counted: list[str], blocks: int) -> None:
    """Raise the plain blocks that count before any building can claim them."""
    front = walls.weakest_front(game)
    plain = [key for key in counted if key in game.rules.walls.plain_materials]
    for key in walls.hardest_first(game, plain):
        fitting = walls.blocks_that_fit(game, front, key)
        if raised := min(blocks, plan.spare.get(key, 0), fitting):
            plan.claim({key: raised})
            plan.ready.append(Move(Verb.WALL, key, raised))
            blocks -= raised


def _dig(game: Game, plan: Plan, counted: list[str], tiles: int) -> None:
    """Dig for the material that counts, and of which the most worth lies within reach."""
    materials = game.content.materials
    key = max(counted, key=lambda key: sources.tiles_of(game, key) * materials[key].value)
    plan.dig(key, ceil_div(tiles * materials[key].per_tile, WHOLE))
