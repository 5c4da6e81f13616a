"""Checks that nothing comes from nothing: an absence's summary must equal the change in stock."""

from collections import Counter

from game.systems.stores import survival
from game.units import FOOD, SOULS, WATER


def holdings(game):
    held = Counter(game.save.inventory)
    for good in (FOOD, WATER):
        supply = survival.supply(game, good)
        held[good] = supply.meter + survival.in_store(supply)
    held[SOULS] = game.save.village.population
    return held


def expected_holdings(before, summary, content):
    """Return what should be in stock now, given the stock `before` and the summary."""
    held = Counter(before)
    held.update(summary.resources_gained)
    held.update({key: n for key, n in summary.crafted.items() if key in content.materials})
    held.subtract(summary.resources_spent)
    held[FOOD] += summary.food_gained - summary.food_consumed - summary.food_spilled
    held[WATER] += summary.water_gained - summary.water_consumed - summary.water_spilled
    held[SOULS] += summary.villagers_joined - summary.villagers_left - summary.villagers_sheltered
    held[SOULS] -= summary.villagers_lost_hunger + summary.villagers_lost_black_rot
    held[SOULS] -= summary.villagers_lost_ritual + summary.villagers_lost_breach
    return held


def total_wall_hp(game):
    """Return the total hit points of the walls, in the save's fixed-point units."""
    return sum(layer.hp for front in game.save.maw.fronts for layer in front.layers)
