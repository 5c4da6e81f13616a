"""The figures that the rules cannot work with. `scripts/mutate_tables.py` looks for more."""

from collections.abc import Iterator
from dataclasses import fields

from game.content import census
from game.content.catalogue import Content
from game.content.effects import Effects
from game.content.modifiers import RATES
from game.content.refuge import EMPTIED, SCATTERED, SEALED
from game.grid import DEPTH, STRATUM_TILES, WIDTH
from game.state.sections import MOST_NODES, MOST_OF_A_BUILDING, MOST_SOULS
from game.units import WHOLE

_MOST_WEIGHT = 10_000  # Each is drawn from a list with that many entries.
_MOST_FORECAST_DAYS = 400  # Every action simulates them all.

_BLANKS = {"hunger": {"count"}, "ritual": {"count"}, "gates": set[str]()}
_BLANKS |= {"black_rot": {"name", "count"}}
_BLANKS |= {"ran_dry": {"name", "ago"}, "wore_out": {"name", "ago"}}


def limit_problems(content: Content) -> Iterator[str]:
    for where, figure, most in _ceilings(content):
        if figure > most:
            yield f"{where} is {figure:,}, and can be {most:,} at most"
    for where, entries in _needed(content):
        if not entries:
            yield f"{where} must not be empty"
    for part in fields(warnings := content.words.warnings):
        blanks = _BLANKS.get(part.name, {"name"})
        if not _fills(getattr(warnings, part.name), blanks):
            yield f"words.toml: warnings.{part.name} may only have the blanks {sorted(blanks)}"


def _ceilings(content: Content) -> Iterator[tuple[str, int, int]]:
    rules = content.rules
    for key, pick in content.picks.items():
        yield f"picks.toml: {key}.tier", pick.tier, len(content.strata) - 1
    for key, stratum in content.strata.items():
        yield f"strata.toml: {key}: the sum of its mix", sum(stratum.mix.values()), _MOST_WEIGHT
        for count in (stratum.veins, stratum.ritual_veins, stratum.pockets):
            yield f"strata.toml: {key}: the number of finds", sum(count.values()), STRATUM_TILES
    for key, weather in content.weather.items():
        yield f"weather.toml: {key}.weight", weather.weight, _MOST_WEIGHT
    for key, building in content.buildings.items():
        yield f"buildings.toml: {key}.most", building.most, MOST_OF_A_BUILDING
    for key, challenge in content.challenges.items():
        yield f"challenges.toml: {key}.start_souls", challenge.start_souls, MOST_SOULS
    for where, effects in census.every(content, Effects):
        for stat, amount in effects.stats.items():
            yield f"{where}: {stat}", amount, 20 * WHOLE if stat in RATES else 100_000
    yield "rules.toml: the length of skills.node_xp", len(rules.skills.node_xp), MOST_NODES
    for section, name, most in (
        ("time", "forecast_days", _MOST_FORECAST_DAYS),
        ("skills", "foreign_nodes", len(rules.skills.node_xp)),
        ("digging", "sight", WIDTH),
        ("digging", "rubble_rows", DEPTH),
        ("village", "starter_souls", MOST_SOULS),
        ("line", "grave_share", WHOLE),
        ("ritual", "curable_share", WHOLE),
    ):
        yield f"rules.toml: {section}.{name}", getattr(getattr(rules, section), name), most


def _needed(content: Content) -> Iterator[tuple[str, object]]:
    for table in ("goals", "perks", "weather", "doors"):
        yield f"{table}.toml", getattr(content, table)
    for key, stratum in content.strata.items():
        yield f"strata.toml: {key}.mix", stratum.mix
    yield "rules.toml: maw.retreat_seconds", content.rules.maw.retreat_seconds
    for key in (SEALED, SCATTERED, EMPTIED):
        yield f"endings.toml: {key}", content.endings.get(key)
    yield "rules.toml: walls.plain_materials", content.rules.walls.plain_materials
    yield "rules.toml: village.hunger_tiers", content.rules.village.hunger_tiers


def _fills(wording: str, blanks: set[str]) -> bool:
    try:
        wording.format(**dict.fromkeys(blanks, ""))
    except (LookupError, ValueError, AttributeError):
        return False
    return True
