"""Checks for table values that would crash or stall the game: too large, empty or malformed."""

from collections.abc import Iterator
from dataclasses import fields

from game.content import table_index
from game.content.catalogue import Content
from game.content.effects import Effects
from game.content.modifiers import RATES
from game.content.story import EMPTIED, SCATTERED, SEALED
from game.grid import DEPTH, STRATUM_TILES, WIDTH
from game.state.digger import MAX_NODES
from game.state.village import MAX_BUILDING_COUNT, MAX_SOULS
from game.units import WHOLE

_MAX_WEIGHT = 10_000  # A weighted draw builds a list with one entry per unit of weight.
_MAX_FORECAST_DAYS = 400  # An action may simulate that many days ahead.

# The `{placeholders}` that each warning in words.toml may use. The others may use only `{name}`.
_PLACEHOLDERS = {"hunger": {"count"}, "ritual": {"count"}, "gates": set[str]()}
_PLACEHOLDERS |= {"black_rot": {"name", "count"}}
_PLACEHOLDERS |= {"ran_dry": {"name", "ago"}, "wore_out": {"name", "ago"}}


def errors(content: Content) -> Iterator[str]:
    for where, value, limit in _limited_values(content):
        if value > limit:
            yield f"{where} is {value:,}, and can be {limit:,} at most"
    for where, entries in _required_entries(content):
        if not entries:
            yield f"{where} must not be empty"
    for part in fields(warnings := content.words.warnings):
        allowed = _PLACEHOLDERS.get(part.name, {"name"})
        if not _can_format(getattr(warnings, part.name), allowed):
            yield f"words.toml: warnings.{part.name} may only have the blanks {sorted(allowed)}"


def _limited_values(content: Content) -> Iterator[tuple[str, int, int]]:
    """Yield the location, the value and the largest allowed value."""
    rules = content.rules
    for key, pick in content.picks.items():
        yield f"picks.toml: {key}.tier", pick.tier, len(content.strata) - 1
    for key, stratum in content.strata.items():
        yield f"strata.toml: {key}: the sum of its mix", sum(stratum.mix.values()), _MAX_WEIGHT
        for count in (stratum.veins, stratum.ritual_veins, stratum.pockets):
            yield f"strata.toml: {key}: the number of finds", sum(count.values()), STRATUM_TILES
    for key, weather in content.weather.items():
        yield f"weather.toml: {key}.weight", weather.weight, _MAX_WEIGHT
    for key, building in content.buildings.items():
        yield f"buildings.toml: {key}.max_count", building.max_count, MAX_BUILDING_COUNT
    for key, challenge in content.challenges.items():
        yield f"challenges.toml: {key}.start_souls", challenge.start_souls, MAX_SOULS
    for where, effects in table_index.find_all(content, Effects):
        for stat, amount in effects.stats.items():
            yield f"{where}: {stat}", amount, 20 * WHOLE if stat in RATES else 100_000
    yield "rules.toml: the length of skills.node_xp", len(rules.skills.node_xp), MAX_NODES
    for section, name, limit in (
        ("time", "forecast_days", _MAX_FORECAST_DAYS),
        ("time", "near_days", rules.time.forecast_days // 2),  # Even an old forecast sees that far.
        ("skills", "foreign_nodes", len(rules.skills.node_xp)),
        ("digging", "sight", WIDTH),
        ("digging", "rubble_rows", DEPTH),
        ("village", "starter_souls", MAX_SOULS),
        ("line", "grave_share", WHOLE),
        ("ritual", "curable_share", WHOLE),
    ):
        yield f"rules.toml: {section}.{name}", getattr(getattr(rules, section), name), limit


def _required_entries(content: Content) -> Iterator[tuple[str, object]]:
    """Yield the location and the value of each entry that must not be missing or empty."""
    for table in ("goals", "perks", "weather", "doors"):
        yield f"{table}.toml", getattr(content, table)
    for key, stratum in content.strata.items():
        yield f"strata.toml: {key}.mix", stratum.mix
    yield "rules.toml: maw.retreat_seconds", content.rules.maw.retreat_seconds
    for key in (SEALED, SCATTERED, EMPTIED):
        yield f"endings.toml: {key}", content.endings.get(key)
    yield "rules.toml: walls.plain_materials", content.rules.walls.plain_materials
    yield "rules.toml: village.hunger_tiers", content.rules.village.hunger_tiers


def _can_format(template: str, placeholders: set[str]) -> bool:
    try:
        template.format(**dict.fromkeys(placeholders, ""))
    except (LookupError, ValueError, AttributeError):
        return False
    return True
