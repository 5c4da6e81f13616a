"""Checks that every item in the tables is obtainable and useful."""

from collections.abc import Iterator

from game.content import table_index
from game.content.catalogue import HANDS, Content
from game.content.effects import Deal
from game.content.progression import Measure, Requirement
from game.grid import STRATUM_ROWS
from game.units import Goods


def errors(content: Content) -> Iterator[str]:
    reached, used = _reachable_ids(content), _used_materials(content)
    # A material that an effect adds directly to the wall needs no other source or use.
    exempt = {key for _, deal in table_index.find_all(content, Deal) for key in deal.wall}
    for key in [key for key in content.materials if key not in exempt]:
        if key not in reached:
            yield f"materials.toml: {key}: it has no source that a player can reach"
        if key not in used:
            yield f"materials.toml: {key}: it has no use"
    for key in content.picks:
        if key not in reached:
            yield f"picks.toml: {key}: it has no recipe that a player can reach"
    for key, recipe in content.recipes.items():
        if not _can_make(content, reached, recipe.cost, recipe.needs):
            yield f"recipes.toml: {key}: it is unreachable"
    for key in content.buildings:
        if key not in reached:
            yield f"buildings.toml: {key}: it is unreachable"


def _reachable_ids(content: Content) -> set[str]:
    """Return the materials, picks and buildings that a new run can get without luck."""
    reached = {HANDS, *(forage.gives for forage in content.forage.values())}
    previous_count = 0
    while len(reached) > previous_count:
        previous_count = len(reached)
        for stratum in list(content.strata.values())[: _count_diggable_strata(content, reached)]:
            reached.update(stratum.mix, stratum.veins)
        for key, recipe in content.recipes.items():
            if _can_make(content, reached, recipe.cost, recipe.needs):
                reached.add(key)
        for key, building in content.buildings.items():
            if _can_make(content, reached, building.cost, building.needs):
                reached.add(key)
                if reached >= building.load.keys():
                    reached.update(building.makes)
    return reached


def _count_diggable_strata(content: Content, reached: set[str]) -> int:
    return 1 + max(pick.tier for key, pick in content.picks.items() if key in reached)


def _can_make(content: Content, reached: set[str], cost: Goods, needs: list[Requirement]) -> bool:
    def is_met(need: Requirement) -> bool:
        match need.measure:
            case Measure.DEPTH:
                return need.at_least < _count_diggable_strata(content, reached) * STRATUM_ROWS
            case Measure.BUILDING | Measure.PICK:
                return need.of in reached
            case Measure.NODE:
                return need.at_least <= len(content.rules.skills.node_xp)
        return True  # Any other requirement is met with time.

    return reached >= cost.keys() and all(map(is_met, needs))


def _used_materials(content: Content) -> set[str]:
    ritual = content.rules.ritual
    used = {ritual.dose, *ritual.cost}
    used.update(key for key, material in content.materials.items() if material.wall_hp)
    for recipe in content.recipes.values():
        used.update(recipe.cost)
    for building in content.buildings.values():
        used.update(building.cost, building.load)
    return used
