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
from game.systems.stores import goods, survival, yields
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
    exact = _exact_terms(game, deal, strength, game.run.days_survived if day is None else day)
    gives, wall_hp = amounts.whole(exact.gives), amounts.whole(exact.wall_hp)
    return Terms(deal, strength, exact.costs, exact.takes, gives, wall_hp)


def _exact_terms(game: Game, deal: Deal, strength: int, day: int) -> Terms:
    """As `terms`, but with `gives` and `wall_hp` in `UNIT` sub-units."""
    costs = amounts.in_goods(game, deal.costs, day) if deal.costs else {}
    takes = amounts.in_goods(game, deal.takes, day) if deal.takes else {}
    gives = amounts.exactly(game, deal.gives, day, strength) if deal.gives else {}
    wall_hp = {}
    for material, share in deal.wall.items():
        wall_hp[material] = game.save.maw.bite * strength * share * WHOLE
    if (count := amounts.count(game, deal.times)) > 1:
        count = min([count, *(goods.held(game, good) // each for good, each in costs.items())])
    if count > 1:
        return Terms(
            deal, strength, *(times(part, count) for part in (costs, takes, gives, wall_hp))
        )
    return Terms(deal, strength, costs, takes, gives, wall_hp)


def can_pay(game: Game, offered: Terms) -> bool:
    if offered.deal.shifts and hands.shifts(game) < offered.deal.shifts:
        return False
    return not (offered.costs and goods.lacking(game, offered.costs))


def strike(game: Game, offered: Terms, purpose: str) -> Terms:
    """In an action. One that cannot be paid for is refused, in the name of `purpose`."""
    if hands.shifts(game) < offered.deal.shifts:
        raise Refusal(Reason.NO_SHIFTS, need=hands.seconds_until(game, offered.deal.shifts))
    goods.require(game, offered.costs, purpose)
    _carry_out(game, offered)
    return offered


def attempt(game: Game, deal: Deal, strength: int = WHOLE) -> None:
    """At a dawn. One that cannot be paid for does not happen.

    It comes again and again, so the parts of a unit that it brings are kept until they add up.
    """
    offered = _exact_terms(game, deal, strength, game.run.days_survived)
    if can_pay(game, offered):
        _collect(game.save.remainders.given, offered.gives)
        _collect(game.save.remainders.walled, offered.wall_hp)
        _carry_out(game, offered)


def _collect(kept: dict[str, int], exact: Goods) -> None:
    """Turn exact amounts into whole ones, in place."""
    for key in exact:
        exact[key] = yields.collect(kept, key, exact[key])


def _carry_out(game: Game, offered: Terms) -> None:
    """A deal uses few of its parts, and a forecast makes a hundred, so the rest are skipped."""
    deal, strength = offered.deal, offered.strength
    if offered.costs:
        goods.take(game, offered.costs)
    if offered.takes:
        goods.seize(game, offered.takes, census.origin(game.content, deal))
    if offered.gives:
        goods.give(game, offered.gives)
    for material, hp in offered.wall_hp.items():
        walls.lay_slabs(game, material, hp)
    if deal.faces:
        walls.face(game, census.groups(game.content).get(deal.faces, [deal.faces]))
    if deal.digs_seconds:
        mining.work(game, scaled(deal.digs_seconds, strength), by_hand=True)
    if deal.drives_off_seconds:
        maw.drive_off(game, scaled(deal.drives_off_seconds, strength))
    if deal.forgets:
        maw.forget(game, scaled(deal.forgets, strength))
    if deal.holds_back:
        maw.hold_back(game, scaled(deal.holds_back, strength))
    if deal.begins:
        conditions.begin(game, deal.begins, deal.days, deal.after_days, strength)
    for _ in range(deal.shifts):
        hands.spend_shift(game)
    if deal.rests:
        hands.rest(game, scaled(deal.rests * game.rules.shifts.regain_seconds, strength))
    survival.spill(game)
