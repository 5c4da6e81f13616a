"""Turns a `Summary` of raw counters into the totals, in whole units, that a player reads."""

from dataclasses import dataclass

from game.state.summary import Summary
from game.units import FOOD, HP, RATION, SOULS, WATER, Goods, add_into

WALL, GATE = "wall_hp", "gate_hp"  # Hit points and villagers (`SOULS`) are counted as goods.


@dataclass(frozen=True, slots=True)
class Totals:
    """`wasted` did not fit in the stores, so it is in neither `gained` nor `lost`."""

    gained: Goods
    spent: Goods
    wasted: Goods
    lost: Goods


def totals_of(summary: Summary) -> Totals:
    gained, spent = dict(summary.resources_gained), dict(summary.resources_spent)
    add_into(gained, summary.crafted)
    wasted: Goods = {}
    lost: Goods = {}
    for good, added, used, spilled in (
        (FOOD, summary.food_gained, summary.food_consumed, summary.food_spilled),
        (WATER, summary.water_gained, summary.water_consumed, summary.water_spilled),
    ):
        # Spilling more than came in means that the store shrank. That excess counts as lost.
        overflow = min(spilled, added)
        gained[good], spent[good] = _rounded(added - overflow, RATION), _rounded(used, RATION)
        wasted[good] = _rounded(added, RATION) - gained[good]
        lost[good] = _rounded(spilled - overflow, RATION)
    gained[SOULS] = summary.villagers_joined
    spent[SOULS] = summary.villagers_sheltered  # Villagers who moved to the refuge.
    lost[SOULS] = summary.villagers_left + summary.villagers_died
    gained[WALL] = _rounded(summary.wall_hp_raised, HP)
    lost[WALL] = _rounded(summary.maw_damage - summary.gate_damage + summary.wall_hp_razed, HP)
    lost[GATE] = _rounded(summary.gate_damage, HP)
    return Totals(_positive(gained), _positive(spent), _positive(wasted), _positive(lost))


@dataclass(frozen=True, slots=True)
class AwayTotals:
    """The totals for the player's absence, split by where each thing came from or went.

    Stock rises by `dug`, `made` and `gained`. It falls by the rest, and by villagers' deaths.
    """

    dug: Goods
    made: Goods  # by machines, the well, the workshop and the villagers who raise the wall
    gained: Goods  # rewards, gifts and new villagers
    used: Goods  # consumed or spent
    eaten: Goods  # hit points of wall and gate, eaten by the Maw (the monster)
    replaced: Goods  # hit points of wall that made way for stronger blocks
    taken: dict[str, Goods]  # keyed by the id of the event or story that took them
    spilled: Goods  # food and water that did not fit in the stores
    deserted: Goods  # villagers who left because the hearths were cold
    sheltered: int  # villagers who moved to the underground refuge


def away_totals_of(summary: Summary) -> AwayTotals:
    totals = totals_of(summary)
    taken: Goods = {}
    for goods in summary.taken.values():
        add_into(taken, goods)
    made = dict(totals.gained)
    add_into(made, totals.wasted)
    gained = {**summary.given, SOULS: made.pop(SOULS, 0) - summary.dug.get(SOULS, 0)}
    spilled = {good: totals.lost.get(good, 0) for good in (FOOD, WATER)}
    add_into(spilled, totals.wasted)
    replaced = _positive({WALL: _rounded(summary.wall_hp_razed, HP)})
    return AwayTotals(
        dug=_positive(summary.dug),
        made=_subtract(_subtract(made, summary.dug), summary.given),
        gained=_positive(gained),
        used=_subtract({**totals.spent, SOULS: 0}, taken),
        eaten=_subtract({good: totals.lost.get(good, 0) for good in (WALL, GATE)}, replaced),
        replaced=replaced,
        taken=summary.taken,
        spilled=_positive(spilled),
        deserted=_subtract({SOULS: summary.villagers_left}, taken),
        sheltered=summary.villagers_sheltered,
    )


def _subtract(goods: Goods, part: Goods) -> Goods:
    return _positive({good: amount - part.get(good, 0) for good, amount in goods.items()})


def _positive(goods: Goods) -> Goods:
    return {good: amount for good, amount in goods.items() if amount > 0}


def _rounded(amount: int, unit: int) -> int:
    return (amount + unit // 2) // unit
