"""What every effect and deal must promise, in whichever table it stands."""

from collections.abc import Collection, Iterable, Iterator

from game.content import census
from game.content.catalogue import Content
from game.content.effects import Deal, Effects, Switch
from game.content.modifiers import STATS
from game.content.world import Kind
from game.units import FOOD, SOULS, WATER

Reference = tuple[str, Iterable[str], Collection[str]]
"""Where some ids stand, the ids, and the ids that they may be."""


def references(content: Content) -> Iterator[Reference]:
    materials = {*content.materials, *Kind}
    goods = {*content.materials, FOOD, WATER, SOULS}
    machines = {key for key, building in content.buildings.items() if building.load}
    machines |= {census.MACHINES, census.HEARTHS}
    for where, effects in census.every(content, Effects):
        yield where, effects.stats, STATS
        yield where, effects.toughness, {*materials, census.WALLS}
        yield where, [*effects.yields, *effects.batches], materials
        yield where, effects.forage, content.forage
        yield where, [*effects.pace, *effects.output], machines
    for where, deal in census.every(content, Deal):
        for key, amount in (*deal.costs.items(), *deal.takes.items(), *deal.gives.items()):
            yield where, [key], content.wares if amount.lots else goods
        yield where, deal.wall, content.materials
        yield where, [deal.faces], {"", *materials}
        yield where, [deal.begins], ["", *content.conditions]


def shapes(content: Content) -> Iterator[str]:
    for stat in sorted(STATS - content.words.stats.keys()):
        yield f"words.toml: stats: add the wording of Modifiers.{stat} as {stat!r}"
    for switch in Switch:
        if switch not in content.words.switches:
            yield f"words.toml: switches: add the wording of Switch.{switch.name} as '{switch}'"
    for name in census.groups(content).keys() & {*content.materials, *content.buildings}:
        yield f"materials.toml or buildings.toml: {name}: a group has this id"
    for where, effects in census.every(content, Effects):
        if 0 in effects.toughness.values():
            yield f"{where}: a toughness must be above zero"
        if any(deal.shifts for deal in effects.at_dawn):
            yield f"{where}: a dawn must not spend the player's shifts"
    for where, deal in census.every(content, Deal):
        if (deal.days or deal.after_days) and not deal.begins:
            yield f"{where}: days are for a condition that the deal begins"
        if deal.times.of_held or deal.times.lots:
            yield f"{where}: times may be flat or per_soul"
