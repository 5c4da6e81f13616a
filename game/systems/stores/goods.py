"""Paying and receiving goods: any mix of materials, food, water and villagers (`SOULS`)."""

from game.core import Game
from game.refusals import Reason, Refusal
from game.systems.people import souls
from game.systems.stores import inventory, survival
from game.units import FOOD, RATION, SOULS, WATER, Goods, add_into


def in_stock(game: Game, good: str) -> int:
    """Return the whole units that can be spent, which excludes the digger's own food and water."""
    if good in (FOOD, WATER):
        return survival.in_store(survival.supply(game, good)) // RATION
    if good == SOULS:
        return game.save.village.population
    return game.save.inventory.get(good, 0)


def lacking(game: Game, cost: Goods) -> Goods:
    return {good: gap for good, need in cost.items() if (gap := need - in_stock(game, good)) > 0}


def require(game: Game, cost: Goods, purpose: str) -> None:
    """Raise a `Refusal` unless `cost` is in stock. `purpose` names what it would pay for."""
    if lacking(game, cost):
        stock = {good: in_stock(game, good) for good in cost}
        raise Refusal(Reason.SHORT, purpose, cost=dict(cost), stock=stock)


def pay(game: Game, cost: Goods, purpose: str) -> None:
    require(game, cost, purpose)
    take(game, cost)


def take(game: Game, goods: Goods) -> None:
    """Take each amount, or all that is in stock if that is less."""
    for good, wanted in goods.items():
        amount = min(wanted, in_stock(game, good))
        if good in (FOOD, WATER):
            survival.hand_out(game, good, amount * RATION)
        elif good == SOULS:
            souls.leave(game, amount)
        else:
            inventory.spend(game, {good: amount})


def seize(game: Game, goods: Goods, origin: str) -> None:
    """Take goods as a loss, not a price. The summary lists them under the id of their `origin`."""
    for good, wanted in goods.items():
        if amount := min(wanted, in_stock(game, good)):
            add_into(game.tally.taken.setdefault(origin, {}), {good: amount})
    take(game, goods)


def give(game: Game, goods: Goods, tally: Goods | None = None) -> None:
    """Add goods, and also count them in `tally`, which defaults to the summary's gifts."""
    add_into(game.tally.given if tally is None else tally, goods)
    for good, amount in goods.items():
        if good in (FOOD, WATER):
            survival.add_supplies(game, good, amount * RATION)
        elif good == SOULS:
            souls.join(game, amount)
        else:
            inventory.gain(game, good, amount)
