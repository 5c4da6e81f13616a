"""A summary in the whole units that a player reads: what was gained, spent, wasted and lost.

A rule that moves things through `inventory`, `survival`, `souls` and `walls` is accounted for here
without doing anything more.
"""

from dataclasses import dataclass

from game.state.summary import Summary
from game.units import FOOD, HP, RATION, SOULS, WATER, Goods, add_into, times

WALL, GATE = "wall_hp", "gate_hp"


@dataclass(frozen=True, slots=True)
class Account:
    """What is held changes by gained - spent - lost. What was wasted was never kept."""

    gained: Goods
    spent: Goods
    wasted: Goods
    lost: Goods

    def change(self) -> dict[str, int]:
        change = dict(self.gained)
        add_into(change, times(self.spent, -1))
        add_into(change, times(self.lost, -1))
        return {good: amount for good, amount in change.items() if amount}


def account_of(summary: Summary) -> Account:
    gained, spent = dict(summary.resources_gained), dict(summary.resources_spent)
    add_into(gained, summary.crafted)
    wasted: Goods = {}
    lost: Goods = {}
    for good, brought, used, spilled in (
        (FOOD, summary.food_gained, summary.food_consumed, summary.food_spilled),
        (WATER, summary.water_gained, summary.water_consumed, summary.water_spilled),
    ):
        # Stores that shrink spill what was there before, which is a loss and no mere waste.
        unkept = min(spilled, brought)
        gained[good], spent[good] = _whole(brought - unkept, RATION), _whole(used, RATION)
        wasted[good] = _whole(brought, RATION) - gained[good]
        lost[good] = _whole(spilled - unkept, RATION)
    gained[SOULS] = summary.villagers_joined
    spent[SOULS] = summary.villagers_sheltered
    lost[SOULS] = summary.villagers_left + summary.villagers_died
    gained[WALL] = _whole(summary.wall_hp_raised, HP)
    lost[WALL] = _whole(summary.maw_damage - summary.gate_damage + summary.wall_hp_razed, HP)
    lost[GATE] = _whole(summary.gate_damage, HP)
    return Account(_some(gained), _some(spent), _some(wasted), _some(lost))


@dataclass(frozen=True, slots=True)
class Returns:
    """Time away, by where each thing came from or went. No part is set against another.

    What is held changes by the first three parts, less the rest and the summary's deaths.
    """

    dug: Goods
    made: Goods  # by machines, the well, the workshop and the villagers who raise the wall
    gained: Goods  # rewards, gifts and new souls
    used: Goods
    eaten: Goods  # by the Maw
    taken: dict[str, Goods]  # by the row that took them
    spilled: Goods
    deserted: Goods  # souls who left cold hearths
    sheltered: int


def returns_of(summary: Summary) -> Returns:
    account = account_of(summary)
    taken: Goods = {}
    for goods in summary.taken.values():
        add_into(taken, goods)
    made = dict(account.gained)
    add_into(made, account.wasted)
    gained = {**summary.given, SOULS: made.pop(SOULS, 0) - summary.dug.get(SOULS, 0)}
    spilled = {good: account.lost.get(good, 0) for good in (FOOD, WATER)}
    add_into(spilled, account.wasted)
    return Returns(
        dug=_some(summary.dug),
        made=_without(_without(made, summary.dug), summary.given),
        gained=_some(gained),
        used=_without({**account.spent, SOULS: 0}, taken),
        eaten=_some({good: account.lost.get(good, 0) for good in (WALL, GATE)}),
        taken=summary.taken,
        spilled=_some(spilled),
        deserted=_without({SOULS: summary.villagers_left}, taken),
        sheltered=summary.villagers_sheltered,
    )


def _without(goods: Goods, part: Goods) -> Goods:
    return _some({good: amount - part.get(good, 0) for good, amount in goods.items()})


def _some(goods: Goods) -> Goods:
    return {good: amount for good, amount in goods.items() if amount > 0}


def _whole(amount: int, unit: int) -> int:
    return (amount + unit // 2) // unit
