"""Lookups across the content tables: groups of ids, and effects wherever they are nested."""

from collections.abc import Collection, Iterator
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import TypeVar

from game.content.catalogue import Content
from game.content.effects import Amount, Deal
from game.content.omens import OmenAnswer
from game.content.world import MaterialKind
from game.state.siege import OmenWork

T = TypeVar("T")

WALLS, MACHINES, HEARTHS = "walls", "machines", "hearths"  # keys of the result of `groups`


@lru_cache(maxsize=16)
def groups(content: Content) -> dict[str, list[str]]:
    """Return the ids in each group of materials or buildings that an effect can name."""
    materials, buildings = content.materials.items(), content.buildings.items()
    by_kind = {kind.value: [k for k, one in materials if one.kind is kind] for kind in MaterialKind}
    return by_kind | {
        WALLS: list(content.materials),  # An effect can make a wall of any material.
        MACHINES: [key for key, building in buildings if building.makes],
        HEARTHS: [key for key, building in buildings if building.hearth],
    }


@lru_cache(maxsize=1024)
def ids_counted(content: Content, answer: OmenAnswer) -> list[str]:
    """Return the ids that count for an answer to an omen (a timed event), with groups expanded.

    Impossible ids, such as bricks for digging, are left out.
    """
    keys = [key for name in answer.of for key in groups(content).get(name, [name])]
    if answer.work is OmenWork.RAISED:
        return [key for key in keys if content.materials[key].wall_hp]
    if answer.work is OmenWork.DUG:
        return [key for key in keys if content.materials[key].dig_seconds]
    return [key for key in keys if answer.work is not OmenWork.CRAFTED or key in content.recipes]


def tables(content: Content) -> dict[str, Collection[str]]:
    """Return the tables that are keyed by id, by their names."""
    by_name = {field.name: getattr(content, field.name) for field in fields(content)}
    return {name: table for name, table in by_name.items() if isinstance(table, dict)}


def find_all(content: Content, kind: type[T]) -> Iterator[tuple[str, T]]:
    """Yield each record of a type, at any depth, with its location: `perks.toml: jigs`."""
    for table in fields(content):
        for key, row in _children(getattr(content, table.name)):
            for found in _find_nested(row, kind):
                yield f"{table.name}.toml: {key}", found


def origin(content: Content, part: Amount | Deal) -> str:
    """Return the table entry that contains `part`, as `relics:short_straw`, or an empty string."""
    return _origins(content).get(part, "")


def origin_name(content: Content, table_and_id: str) -> str:
    """Return the display name for a result of `origin`, or "" if that entry no longer exists."""
    table, _, key = table_and_id.partition(":")
    rows = getattr(content, table, None)
    return getattr(rows.get(key), "name", "") if isinstance(rows, dict) else ""


@lru_cache(maxsize=16)
def _origins(content: Content) -> dict[Amount | Deal, str]:
    parts: list[tuple[str, Amount | Deal]] = [*find_all(content, Amount), *find_all(content, Deal)]
    return {part: where.replace(".toml: ", ":") for where, part in parts}


def _find_nested(value: object, kind: type[T]) -> Iterator[T]:
    if isinstance(value, kind):
        yield value
    for _, part in _children(value):
        if not isinstance(part, int | str):
            yield from _find_nested(part, kind)


def _children(value: object) -> list[tuple[object, object]]:
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, list):
        return list(enumerate(value))
    return [(f.name, getattr(value, f.name)) for f in fields(value)] if is_dataclass(value) else []
