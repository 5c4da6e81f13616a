"""Checks that every id which the content tables refer to exists, and is of the right kind."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from game.content import table_index
from game.content.catalogue import HANDS, Content
from game.content.effects import Deal, Effects
from game.content.modifiers import STATS
from game.content.progression import Measure, Requirement
from game.content.world import MaterialKind
from game.state.profile import BESTS, DIGGERS_LOST, LIFETIME_COUNTERS
from game.state.siege import OmenWork
from game.units import FOOD, SOULS, WATER

# The location to name in an error, the ids that are used there, and the ids that are allowed.
Reference = tuple[str, Iterable[str], Collection[str]]


def errors(content: Content) -> Iterator[str]:
    for where, used, allowed in _references(content):
        yield from (f"{where}: unknown id {key!r}" for key in used if key not in allowed)


def _references(content: Content) -> Iterator[Reference]:
    materials = content.materials
    supplies = {*materials, FOOD, WATER}
    goods = {*supplies, SOULS}
    in_ground = {key for key, material in materials.items() if material.dig_seconds}
    for key, ware in content.wares.items():
        yield f"wares.toml: {key}", ware.goods, goods if ware.value else materials
    for key, stratum in content.strata.items():
        ground = [*stratum.mix, *stratum.veins, *stratum.ritual_veins]
        yield f"strata.toml: {key}", ground, in_ground
        yield f"strata.toml: {key}", stratum.pockets, content.discoveries
    for key, discovery in content.discoveries.items():
        yield f"discoveries.toml: {key}", discovery.gives, supplies
    for key, forage in content.forage.items():
        yield f"forage.toml: {key}", [forage.gives], supplies
    for key, weather in content.weather.items():
        yield f"weather.toml: {key}", weather.gathering, content.forage
    for key, recipe in content.recipes.items():
        yield f"recipes.toml: {key}", [key], {*materials, *content.picks}
        yield f"recipes.toml: {key}", recipe.cost, materials
    for key, building in content.buildings.items():
        yield f"buildings.toml: {key}", [*building.cost, *building.load], materials
        yield f"buildings.toml: {key}", building.makes, supplies
    for key, goal in content.goals.items():
        yield f"goals.toml: {key}", goal.gives, goods
    # A ware (a kind of price or reward) with no value of its own stands only for materials.
    material_wares = [key for key, ware in content.wares.items() if not ware.value]
    yield "rules.toml: village", content.rules.village.milestone_gives, material_wares
    for key, chamber in content.chambers.items():
        yield f"chambers.toml: {key}", chamber.hoard, material_wares
    tables = table_index.tables(content)
    for name, rows in content.retired.items():
        yield "retired.toml", [name], tables
        replacements = [old.becomes for old in rows.values() if old.becomes]
        yield f"retired.toml: {name}", replacements, tables.get(name, ())
    yield from _effect_references(content)
    yield from _omen_references(content)
    yield from _tale_references(content)
    yield from _progression_references(content)
    yield from _rule_references(content)
    yield from _requirement_references(content)


def _effect_references(content: Content) -> Iterator[Reference]:
    materials_or_kinds = {*content.materials, *MaterialKind}
    goods = {*content.materials, FOOD, WATER, SOULS}
    machines = {key for key, building in content.buildings.items() if building.load}
    machines |= {table_index.MACHINES, table_index.HEARTHS}
    for where, effects in table_index.find_all(content, Effects):
        yield where, effects.stats, STATS
        yield where, effects.toughness, {*materials_or_kinds, table_index.WALLS}
        yield where, [*effects.yields, *effects.batches], materials_or_kinds
        yield where, effects.forage, content.forage
        yield where, [*effects.pace, *effects.output], machines
    for where, deal in table_index.find_all(content, Deal):
        for key, amount in (*deal.costs.items(), *deal.takes.items(), *deal.gives.items()):
            yield where, [key], content.wares if amount.lots else goods
        yield where, deal.wall, content.materials
        yield where, [deal.begins], ["", *content.conditions]


def _omen_references(content: Content) -> Iterator[Reference]:
    materials = content.materials
    walls = [key for key in materials if materials[key].wall_hp]
    countable = {
        OmenWork.RAISED: {*MaterialKind, table_index.WALLS, *walls},
        OmenWork.DUG: {*MaterialKind, *(key for key in materials if materials[key].dig_seconds)},
        OmenWork.GATHERED: {*content.forage},
        OmenWork.CRAFTED: {*MaterialKind, *content.recipes},
    }
    yield "rules.toml: omens: souls_reward", [SOULS], content.wares
    for key, omen in content.omens.items():
        for answer in omen.answers.values():
            yield f"omens.toml: {key}", answer.of, countable.get(answer.work, ())


def _tale_references(content: Content) -> Iterator[Reference]:
    for key, scene in content.tales.items():
        sequels = [answer.sequel for answer in scene.answers.values() if answer.sequel]
        yield f"tales/: {key}", [scene.who], content.cast
        yield f"tales/: {key}", sequels, content.tales


def _progression_references(content: Content) -> Iterator[Reference]:
    for key, perk in content.perks.items():
        yield f"perks.toml: {key}", [perk.skill], content.skills
    for key, calling in content.callings.items():
        yield f"callings.toml: {key}", [calling.skill], content.skills
        yield f"callings.toml: {key}", [calling.landmark], content.buildings
        yield f"callings.toml: {key}", [calling.signature], content.looks


def _rule_references(content: Content) -> Iterator[Reference]:
    rules, materials = content.rules, content.materials
    walls = {key for key, material in materials.items() if material.wall_hp}
    yield "hold.toml: watches", [content.hold.watches.plain], walls
    yield "hold.toml: tastes", content.hold.tastes, content.omens
    for key, taste in content.hold.tastes.items():
        yield f"hold.toml: tastes.{key}", [taste.foiled_by], content.feats
    yield "rules.toml: walls", [*rules.walls.order_materials, *rules.walls.plain_materials], walls
    yield "rules.toml: line", rules.line.breach_leaves, materials
    yield "rules.toml: line", rules.line.starter_look.values(), content.looks
    yield "rules.toml: ritual", [*rules.ritual.cost, rules.ritual.dose], materials
    yield "words.toml: groups", table_index.groups(content), content.words.groups
    yield "picks.toml", [HANDS], content.picks


def _requirement_references(content: Content) -> Iterator[Reference]:
    tables: Mapping[Measure, Collection[str]] = {
        Measure.BUILDING: content.buildings,
        Measure.PICK: content.picks,
        Measure.NODE: content.skills,
        Measure.CALLING: content.callings,
        Measure.LIFETIME: [*LIFETIME_COUNTERS, DIGGERS_LOST],
        Measure.BEST: [*BESTS, *content.challenges],
    }
    for where, need in table_index.find_all(content, Requirement):
        yield where, [need.of], tables.get(need.measure, [""])  # Other measures take no id.
