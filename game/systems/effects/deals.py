"""One-off effects: what a deal comes to in this run, and making it."""

from dataclasses import dataclass

from game.content import census
from game.content.effects import Deal
from game.core import Game
from game.refusals import Reason, Refusal
from game.systems.digger import hands
from game.systems.effects import amounts, conditions
from game.systems.mine import mining
from game.systems.siege import maw, walls
from game.systems.stores import goods, survival
from game.units import WHOLE, Goods, scaled, times


@dataclass(frozen=True, slots=True)
class Terms:
    """A deal in this run's figures. Strength swells what it brings, and never its price."""

    deal: Deal
    strength: int
    costs: Goods
    takes: Goods
    gives: Goods
    wall_hp: Goods


def terms(game: Game, deal: Deal, strength: int = WHOLE, day: int | None = None) -> Terms:
    """For as many times as can be paid for, or else for once. An offer passes its own `day`."""
    day = game.run.days_survived if day is None else day
    costs = amounts.in_goods(game, deal.costs, day)
    payable = [goods.held(game, good) // each for good, each in costs.items()]
    count = max(1, min([amounts.count(game, deal.times), *payable]))
    bite = scaled(game.save.maw.bite, strength)
    return Terms(
        deal,
        strength,
        times(costs, count),
        times(amounts.in_goods(game, deal.takes, day), count),
        times(amounts.in_goods(game, deal.gives, day, strength), count),
        {material: scaled(bite, share) * count for material, share in deal.wall.items()},
    )


def can_pay(game: Game, offered: Terms) -> bool:
    return hands.shifts(game) >= offered.deal.shifts and not goods.lacking(game, offered.costs)


def strike(game: Game, offered: Terms, purpose: str) -> Terms:
    """In an action. One that cannot be paid for is refused, in the name of `purpose`."""
    if hands.shifts(game) < offered.deal.shifts:
        raise Refusal(Reason.NO_SHIFTS, need=hands.seconds_until(game, offered.deal.shifts))
    goods.require(game, offered.costs, purpose)
    _carry_out(game, offered)
    return offered


def attempt(game: Game, deal: Deal, strength: int = WHOLE) -> Terms | None:
    """At a dawn. One that cannot be paid for does not happen."""
    offered = terms(game, deal, strength)
    if not can_pay(game, offered):
        return None
    _carry_out(game, offered)
    return offered


def _carry_out(game: Game, offered: Terms) -> None:
    deal, strength = offered.deal, offered.strength
    goods.take(game, offered.costs)
    goods.take(game, offered.takes)
    goods.give(game, offered.gives)
    for material, hp in offered.wall_hp.items():
        walls.lay_slabs(game, material, hp)
    if deal.faces:
        walls.face(game, census.groups(game.content).get(deal.faces, [deal.faces]))
    if deal.digs_seconds:
        mining.work(game, scaled(deal.digs_seconds, strength), by_hand=True)
    maw.drive_off(game, scaled(deal.drives_off_seconds, strength))
    maw.forget(game, scaled(deal.forgets, strength))
    maw.hold_back(game, scaled(deal.holds_back, strength))
    if deal.begins:
        conditions.begin(game, deal.begins, deal.days, deal.after_days, strength)
    for _ in range(deal.shifts):
        hands.spend_shift(game)
    hands.rest(game, scaled(deal.rests, strength) * game.rules.shifts.regain_seconds)
    survival.spill(game)
