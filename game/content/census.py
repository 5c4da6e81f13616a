"""Finding things in the tables: every effect wherever it stands, and the members of each group."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import TypeVar

from game.content.catalogue import Content
from game.content.effects import Amount, Deal
from game.content.omens import OmenAnswer
from game.content.world import Kind
from game.state.omens import Way

T = TypeVar("T")

WALLS, MACHINES, HEARTHS = "walls", "machines", "hearths"


@lru_cache(maxsize=16)
def groups(content: Content) -> dict[str, list[str]]:
    """The names that an effect may use for several materials, or several buildings."""
    materials, buildings = content.materials.items(), content.buildings.items()
    return {
        **{kind.value: [key for key, one in materials if one.kind is kind] for kind in Kind},
        WALLS: list(content.materials),
        MACHINES: [key for key, building in buildings if building.makes],
        HEARTHS: [key for key, building in buildings if building.hearth],
    }


@lru_cache(maxsize=1024)
def counted(content: Content, way: Way, answer: OmenAnswer) -> list[str]:
    """The ids that count towards an omen's answer: of a group, those that can be had that way."""
    keys = [key for name in answer.of for key in groups(content).get(name, [name])]
    if way is Way.RAISED:
        return [key for key in keys if content.materials[key].wall_hp]
    if way is Way.DUG:
        return [key for key in keys if content.materials[key].dig_seconds]
    return [key for key in keys if way is not Way.CRAFTED or key in content.recipes]


def every(content: Content, kind: type[T]) -> Iterator[tuple[str, T]]:
    """Each record of a kind, however deep it lies, after its place: `perks.toml: jigs`."""
    for table in fields(content):
        for key, row in _parts(getattr(content, table.name)):
            for found in _within(row, kind):
                yield f"{table.name}.toml: {key}", found


def origin(content: Content, part: Amount | Deal) -> str:
    """The row that an amount or a deal belongs to, as `relics:short_straw`. Empty if none."""
    return _origins(content).get(part, "")


def origin_name(content: Content, row: str) -> str:
    """Empty if the row has left its table since."""
    table, _, key = row.partition(":")
    rows = getattr(content, table, None)
    return getattr(rows.get(key), "name", "") if isinstance(rows, dict) else ""


@lru_cache(maxsize=16)
def _origins(content: Content) -> dict[Amount | Deal, str]:
    parts: list[tuple[str, Amount | Deal]] = [*every(content, Amount), *every(content, Deal)]
    return {part: where.replace(".toml: ", ":") for where, part in parts}


def _within(value: object, kind: type[T]) -> Iterator[T]:
    if isinstance(value, kind):
        yield value
    for _, part in _parts(value):
        if not isinstance(part, int | str):
            yield from _within(part, kind)


def _parts(value: object) -> list[tuple[object, object]]:
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, list):
        return list(enumerate(value))
    return [(f.name, getattr(value, f.name)) for f in fields(value)] if is_dataclass(value) else []
