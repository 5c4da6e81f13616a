"""Crafting. An order is paid for at once and delivers a batch at a time. Orders run in parallel."""

from dataclasses import dataclass

from game.core import Game
from game.lookup import resolve
from game.refusals import Reason, Refusal, check_range
from game.state.events import EventKind
from game.state.siege import OmenWork
from game.state.village import CraftOrder
from game.systems import unlocks
from game.systems.digger import skills
from game.systems.mine import digging, picks
from game.systems.stores import goods, inventory, yields
from game.units import HOUR, UNIT, WHOLE, ceil_div, multiply_goods


@dataclass(frozen=True, slots=True)
class OrderResult:
    recipe: str
    batches: int
    seconds: int  # until the whole order is done


def craft(game: Game, name: str, amount: int | None = None) -> OrderResult:
    """Order enough batches to make `amount` items, not counting any bonus to their yield."""
    game.require_active()
    key = resolve(name, game.content.recipes, lambda key: _guess_rank(game, key))
    recipe, rules = game.content.recipes[key], game.rules.workshop
    max_amount = rules.batches * recipe.amount
    check_range("amount", amount, max_amount)
    unlocks.require(game, recipe.needs, key)
    batches = ceil_div(amount or 1, recipe.amount)
    if batches > (free := free_batches(game, key)):
        raise Refusal(Reason.ORDER_FULL, key, need=max_amount, have=free * recipe.amount)
    if not has_slot_for(game, key):
        raise Refusal(Reason.WORKSHOP_FULL, key, need=rules.orders)
    goods.pay(game, multiply_goods(recipe.cost, batches), key)
    return OrderResult(key, batches, seconds_left(add_batches(game, key, batches)))


def add_batches(game: Game, key: str, batches: int) -> CraftOrder:
    seconds = batch_seconds(game, key)
    order = game.save.crafts_underway.setdefault(key, CraftOrder(0, seconds))
    # An existing order switches to the present speed, which is the one that the player was shown.
    order.progress = order.progress * seconds // order.batch_seconds
    order.batches, order.batch_seconds = order.batches + batches, seconds
    return order


def _guess_rank(game: Game, key: str) -> int:
    """Rank a recipe as a guess at a mistyped name: the last unlocked one in the table wins."""
    recipes = game.content.recipes
    return [*recipes].index(key) + 1 if unlocks.are_met(game, recipes[key].needs) else 0


def batch_seconds(game: Game, key: str) -> int:
    return ceil_div(game.content.recipes[key].seconds * WHOLE, game.mods.craft_speed)


def batch_yield(game: Game, key: str) -> int:
    """Return one batch's present yield in `UNIT` sub-units. Pickaxes get no bonus."""
    factor = WHOLE if key in game.content.picks else game.mods.batches.get(key, WHOLE)
    return game.content.recipes[key].amount * factor * (UNIT // WHOLE)


def yield_of(game: Game, key: str, batches: int) -> int:
    """Return the whole units that the next batches would deliver if they finished now."""
    return yields.preview(game.save.remainders.crafted, key, batches * batch_yield(game, key))


def batches_for(game: Game, key: str, amount: int) -> int:
    """Return how many batches now make at least `amount`, or zero if a batch makes nothing."""
    each = batch_yield(game, key)
    return ceil_div(amount * UNIT, each) if each else 0


def has_slot_for(game: Game, key: str) -> bool:
    orders = game.save.crafts_underway
    return key in orders or len(orders) < game.rules.workshop.orders


def free_batches(game: Game, key: str) -> int:
    order = game.save.crafts_underway.get(key)
    return max(0, game.rules.workshop.batches - (order.batches if order else 0))


def seconds_left(order: CraftOrder) -> int:
    return order.batches * order.batch_seconds - order.progress


def advance(game: Game, seconds: int) -> None:
    for key, order in list(game.save.crafts_underway.items()):
        seconds_since_done = seconds - seconds_left(order)
        done, order.progress = divmod(order.progress + seconds, order.batch_seconds)
        if done := min(done, order.batches):
            order.batches -= done
            _deliver(game, key, done)
        if not order.batches:
            del game.save.crafts_underway[key]
            game.emit(EventKind.CRAFTED, key, seconds_ago=seconds_since_done)


def _deliver(game: Game, key: str, batches: int) -> None:
    recipe, crafted = game.content.recipes[key], game.tally.crafted
    game.record_omen_work(OmenWork.CRAFTED, key, batches)
    made = yields.collect(game.save.remainders.crafted, key, batches * batch_yield(game, key))
    if key in game.content.picks:
        picks.add(game, key, made)
        digging.resume_descent(game)
        crafted[key] = crafted.get(key, 0) + made
    else:
        inventory.gain(game, key, made, crafted)
    xp_each = recipe.seconds * game.rules.skills.craft_hour_xp // HOUR
    skills.earn(game, "engineering", batches * xp_each)


def max_step_seconds(game: Game, limit: int) -> int:
    """Shorten a simulator step to end when a pickaxe is made, as that may speed up digging."""
    for key, order in game.save.crafts_underway.items():
        if key in game.content.picks and game.save.tasks.tiles:
            limit = min(limit, order.batch_seconds - order.progress)
    return limit


def cancel_batches(game: Game, key: str, batches: int) -> None:
    """Remove the last batches of an order, and refund their cost."""
    order = game.save.crafts_underway[key]
    order.batches -= batches
    if not order.batches:
        del game.save.crafts_underway[key]
    inventory.put_back(game, multiply_goods(game.content.recipes[key].cost, batches))
