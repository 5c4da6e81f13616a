"""Deals: one-off exchanges defined in the tables, such as a story choice or a special action.

A deal's `costs` must be paid in full, while its `takes` remove only as much as is in stock. Its
amounts can depend on the day, the population and the stock; `Terms` has the actual numbers.
"""

from dataclasses import dataclass

from game.content import table_index
from game.content.effects import Amount, Amounts, Deal
from game.core import Game
from game.systems import scale
from game.systems.digger import hand_work
from game.systems.effects import conditions
from game.systems.mine import mining
from game.systems.siege import maw, walls
from game.systems.stores import goods, survival, yields
from game.units import UNIT, WHOLE, Goods, multiply_goods, scaled


@dataclass(slots=True)  # A forecast makes dozens, and a frozen one is slower to make.
class Terms:
    """A deal's actual amounts. `strength`, in permille, scales its benefits but not its price."""

    deal: Deal
    strength: int
    costs: Goods
    takes: Goods
    gives: Goods
    wall_hp: Goods  # hit points of free wall, by material


def terms(game: Game, deal: Deal, strength: int = WHOLE, day: int | None = None) -> Terms:
    """Evaluate a deal on `day` (default today). It repeats up to `times`, while affordable."""
    exact = _exact_terms(game, deal, strength, game.run.days_survived if day is None else day)
    gives, wall_hp = _whole_units(exact.gives), _whole_units(exact.wall_hp)
    return Terms(deal, strength, exact.costs, exact.takes, gives, wall_hp)


def _exact_terms(game: Game, deal: Deal, strength: int, day: int) -> Terms:
    """Return the same as `terms`, but with `gives` and `wall_hp` in `UNIT` sub-units."""
    costs = _whole_units(_sub_units(game, deal.costs, day)) if deal.costs else {}
    takes = _whole_units(_sub_units(game, deal.takes, day)) if deal.takes else {}
    gives = _sub_units(game, deal.gives, day, strength) if deal.gives else {}
    wall_hp = {}
    for material, share in deal.wall.items():
        bite = min(game.save.maw.bite, game.rules.maw.max_relief_bite)
        wall_hp[material] = bite * strength * share * WHOLE
    if (repeats := count(game, deal.times)) > 1:
        affordable = [goods.in_stock(game, good) // each for good, each in costs.items()]
        repeats = min([repeats, *affordable])
    if repeats > 1:
        costs, takes = multiply_goods(costs, repeats), multiply_goods(takes, repeats)
        gives, wall_hp = multiply_goods(gives, repeats), multiply_goods(wall_hp, repeats)
    return Terms(deal, strength, costs, takes, gives, wall_hp)


def count(game: Game, amount: Amount) -> int:
    """Evaluate an amount that is a plain number: its flat part plus its part per villager."""
    return amount.flat + game.save.village.population * amount.per_soul // WHOLE


def _sub_units(game: Game, amounts: Amounts, day: int, strength: int = WHOLE) -> Goods:
    """Evaluate amounts in `UNIT` sub-units. A lot is a quantity that grows with `day`."""
    total: Goods = {}
    for key, amount in amounts.items():
        good, lots = scale.of_ware(game.content, day, key, amount.lots) if amount.lots else (key, 0)
        permille = (lots + amount.flat) * WHOLE + game.save.village.population * amount.per_soul
        if amount.of_held:
            permille += goods.in_stock(game, good) * amount.of_held
        total[good] = total.get(good, 0) + permille * strength * WHOLE
    return total


def _whole_units(exact: Goods) -> Goods:
    return {good: amount // UNIT for good, amount in exact.items() if amount >= UNIT}


def can_pay(game: Game, offered: Terms) -> bool:
    if offered.deal.shifts and hand_work.shifts_left(game) < offered.deal.shifts:
        return False
    return not (offered.costs and goods.lacking(game, offered.costs))


def make(game: Game, offered: Terms, purpose: str) -> Terms:
    """Pay for a deal and apply it, or raise a `Refusal` that names `purpose`."""
    hand_work.require_shifts(game, offered.deal.shifts)
    goods.require(game, offered.costs, purpose)
    _carry_out(game, offered)
    return offered


def make_at_dawn(game: Game, deal: Deal, strength: int) -> None:
    """Make a daily deal if it can be paid for. Fractions of its yield carry over to later days."""
    offered = _exact_terms(game, deal, strength, game.run.days_survived)
    if can_pay(game, offered):
        _collect(game.save.remainders.given, offered.gives)
        _collect(game.save.remainders.walled, offered.wall_hp)
        _carry_out(game, offered)


def _collect(remainders: dict[str, int], exact: Goods) -> None:
    """Convert sub-units to whole units in place, and save the remainders."""
    for key in exact:
        exact[key] = yields.collect(remainders, key, exact[key])


def _carry_out(game: Game, offered: Terms) -> None:
    """Apply each part of a deal. Empty parts are skipped, as a forecast makes about 100 deals."""
    deal, strength = offered.deal, offered.strength
    if offered.costs:
        goods.take(game, offered.costs)
    if offered.takes:
        goods.seize(game, offered.takes, table_index.origin(game.content, deal))
    if offered.gives:
        goods.give(game, offered.gives)
    for material, hp in offered.wall_hp.items():
        walls.lay_slabs(game, material, hp)
    if deal.digs_seconds:
        mining.work(game, scaled(deal.digs_seconds, strength), by_hand=True)
    if deal.drives_off_seconds:
        maw.drive_off(game, scaled(deal.drives_off_seconds, strength))
    if deal.forgets:  # The Maw (the monster) eats familiar materials faster.
        maw.lose_familiarity(game, scaled(deal.forgets, strength))
    if deal.bite_setback:
        maw.reduce_bite(game, scaled(deal.bite_setback, strength))
    if deal.begins:  # The id of a lasting effect.
        conditions.begin(game, deal.begins, deal.days, deal.after_days, strength)
    for _ in range(deal.shifts):
        hand_work.spend_shift(game)
    if deal.rests:  # Shifts (units of energy) regained.
        hand_work.rest(game, scaled(deal.rests * game.rules.shifts.regain_seconds, strength))
    survival.spill(game)
