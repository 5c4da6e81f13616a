"""What the tables must promise each other. Each fault names its file and entry."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields

from game.content import (
    census,
    effect_checks,
    feat_checks,
    heir_checks,
    omen_checks,
    relic_checks,
    tale_checks,
)
from game.content.catalogue import HANDS, Content
from game.content.effect_checks import Reference
from game.content.limits import limit_problems
from game.content.line import Measure, Requirement
from game.content.reach import economy_problems
from game.grid import DEPTH, STRATUM_ROWS
from game.state.profile import BESTS, DIGGERS_LOST, LIFETIME_COUNTERS
from game.units import FOOD, SOULS, WATER


def problems(content: Content) -> list[str]:
    unknown = [
        f"{where}: unknown id {key!r}"
        for where, keys, known in _references(content)
        for key in keys
        if key not in known
    ]
    return [*unknown, *_shapes(content), *limit_problems(content)] or list(
        economy_problems(content)
    )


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
        yield from _needs(content, f"recipes.toml: {key}", recipe.needs)
    for key, building in content.buildings.items():
        yield f"buildings.toml: {key}", [*building.cost, *building.load], materials
        yield f"buildings.toml: {key}", building.makes, supplies
        yield from _needs(content, f"buildings.toml: {key}", building.needs)
    for key, goal in content.goals.items():
        yield f"goals.toml: {key}", goal.gives, goods
        yield from _needs(content, f"goals.toml: {key}", [goal.needs])
    stored_wares = [key for key, ware in content.wares.items() if not ware.value]
    scout, village = content.rules.scout, content.rules.village
    yield "rules.toml: scout", [scout.staple, *scout.wares], stored_wares
    yield "rules.toml: village", village.milestone_gives, stored_wares
    for key, chamber in content.chambers.items():
        yield f"chambers.toml: {key}", chamber.hoard, stored_wares
    for name, heirs in content.retired.items():
        yield "retired.toml", [name], _tables(content)
        yield f"retired.toml: {name}", filter(None, heirs.values()), _tables(content).get(name, ())
    yield from effect_checks.references(content)
    yield from omen_checks.references(content)
    yield from tale_checks.references(content)
    yield from _line_references(content)
    yield from _hold_references(content)
    yield from _rule_references(content)


def _tables(content: Content) -> dict[str, Collection[str]]:
    tables = {field.name: getattr(content, field.name) for field in fields(content)}
    return {name: table for name, table in tables.items() if isinstance(table, dict)}


def _line_references(content: Content) -> Iterator[Reference]:
    for key, perk in content.perks.items():
        yield f"perks.toml: {key}", [perk.skill], content.skills
    for key, calling in content.callings.items():
        yield f"callings.toml: {key}", [calling.skill], content.skills
        yield f"callings.toml: {key}", [calling.landmark], content.buildings
        yield f"callings.toml: {key}", [calling.signature], content.looks
    for key, trait in content.traits.items():
        yield from _needs(content, f"traits.toml: {key}", [trait.deed] if trait.deed else [])
    for key, look in content.looks.items():
        yield from _needs(content, f"looks.toml: {key}", [look.deed] if look.deed else [])
    for key, relic in content.relics.items():
        yield from _needs(content, f"relics.toml: {key}", [relic.deed] if relic.deed else [])


def _hold_references(content: Content) -> Iterator[Reference]:
    walls = {key for key, material in content.materials.items() if material.wall_hp}
    yield "hold.toml: watches", [content.hold.watches.plain], walls
    yield "hold.toml: tastes", content.hold.tastes, content.omens
    for key, taste in content.hold.tastes.items():
        yield f"hold.toml: tastes.{key}", [taste.foiled_by], content.feats


def _rule_references(content: Content) -> Iterator[Reference]:
    rules, materials = content.rules, content.materials
    walls = {key for key, material in materials.items() if material.wall_hp}
    yield "rules.toml: walls", [*rules.walls.order_materials, *rules.walls.plain_materials], walls
    yield "rules.toml: line", rules.line.breach_leaves, materials
    yield "rules.toml: line", rules.line.starter_look.values(), content.looks
    yield "rules.toml: ritual", [*rules.ritual.cost, rules.ritual.dose], materials
    yield from _needs(content, "rules.toml: ritual", rules.ritual.needs)
    yield from _needs(content, "rules.toml: hollow", rules.hollow.needs)
    yield "words.toml: groups", census.groups(content), content.words.groups
    yield "picks.toml", [HANDS], content.picks


def _needs(content: Content, where: str, needs: list[Requirement]) -> Iterator[Reference]:
    tables: Mapping[Measure, Collection[str]] = {
        Measure.BUILDING: content.buildings,
        Measure.PICK: content.picks,
        Measure.NODE: content.skills,
        Measure.CALLING: content.callings,
        Measure.LIFETIME: [*LIFETIME_COUNTERS, DIGGERS_LOST],
        Measure.BEST: [*BESTS, *content.challenges],
    }
    for need in needs:
        yield where, [need.of], tables.get(need.measure, [""])


def _shapes(content: Content) -> Iterator[str]:
    yield from effect_checks.shapes(content)
    yield from feat_checks.shapes(content)
    yield from heir_checks.shapes(content)
    yield from omen_checks.shapes(content)
    yield from relic_checks.shapes(content)
    yield from tale_checks.shapes(content)
    if len(content.strata) * STRATUM_ROWS != DEPTH:
        yield f"strata.toml: the world has room for exactly {DEPTH // STRATUM_ROWS} strata"
    for key, ware in content.wares.items():
        if 0 not in ware.goods.values():
            yield f"wares.toml: {key}: one of its goods must begin on day 0"
    for name, heirs in content.retired.items():
        for key in heirs.keys() & _tables(content).get(name, ()):
            yield f"retired.toml: {name}: {key}: {name}.toml still has this id"
    for key in content.discoveries.keys() & content.materials.keys():
        yield f"discoveries.toml: {key}: a material has this id"
    for key, building in content.buildings.items():
        parts = (building.load, building.load_seconds, building.tank)
        if (building.makes or any(parts)) and not all(parts):
            yield f"buildings.toml: {key}: a machine needs load, load_seconds and tank"
    if all(chamber.from_chamber > 1 for chamber in content.chambers.values()):
        yield "chambers.toml: one chamber must have from_chamber = 1"
    bits = [challenge.harrow_bit for challenge in content.challenges.values()]
    for key, challenge in content.challenges.items():
        if bits.count(challenge.harrow_bit) > 1:
            yield f"challenges.toml: {key}: another challenge has this harrow_bit"
