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


def _some(goods: Goods) -> Goods:
    return {good: amount for good, amount in goods.items() if amount > 0}


def _whole(amount: int, unit: int) -> int:
    return (amount + unit // 2) // unit
