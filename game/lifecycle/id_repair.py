"""Repairs a loaded save or profile that holds ids which are no longer in the content tables.

A field that holds ids says so in its type (see `game/state/ids.py`), so they are found at any
depth. An id listed in retired.toml becomes its replacement, and any other unknown id is dropped.
"""

from collections.abc import Callable, Iterator
from dataclasses import MISSING, fields, is_dataclass, replace
from functools import cache, partial
from operator import add
from typing import Annotated, Any, get_args, get_origin

from game.content import Content
from game.state.events import SUBJECTS, Event
from game.state.ids import Ids

# The way from a document to some of its values. Each step is a field's name, or one of the three
# below, which lead to every item of a list, every key of a dict, or every value of a dict.
Path = tuple[str, ...]
_ITEMS, _KEYS, _VALUES = "[item]", "{key}", "{value}"

# These sections are history or are recomputed, so an id dropped from one is not reported as damage.
_DISPOSABLE_SECTIONS = {
    "journal",
    "summary",
    "ledger",
    "returns",
    "council",
    "tasks",
    "forecast",
    "remainders",
}

# When two ids of these tables become one, their amounts add up. Otherwise the larger is kept.
_SUMMED_TABLES = {"materials", "picks", "recipes", "discoveries"}


def repair_ids(document: object, content: Content) -> set[str]:
    """Repair the document in place, and return the top-level fields to report as damaged."""
    damaged = set()
    document_type: type = type(document)
    for path, id_spec, valid in _checks(document_type, content):
        values = _values_at(document, path)
        if valid.issuperset(values) if id_spec else _have_known_subjects(values, content):
            continue
        unknown: list[str] = []
        merge = add if id_spec and _SUMMED_TABLES.intersection(id_spec.tables) else max
        _rewrite(document, path, partial(_replacement, content, unknown, id_spec), merge)
        if unknown and path[0] not in _DISPOSABLE_SECTIONS:
            damaged.add(path[0])
    return damaged


@cache
def _checks(document_type: type, content: Content) -> list[tuple[Path, Ids | None, frozenset[str]]]:
    """Return `_id_paths`, each with the ids that are valid there."""
    return [
        (path, id_spec, _valid_ids(content, id_spec) if id_spec else frozenset())
        for path, id_spec in _id_paths(document_type)
    ]


def _id_paths(
    hint: Any, path: Path = (), default: object = None
) -> Iterator[tuple[Path, Ids | None]]:
    """Yield each path at which a type holds ids, with the tables that they come from.

    A path to events has None instead, because an event's kind decides what its subject is.
    """
    origin, arguments = get_origin(hint), get_args(hint)
    if hint is Event:
        yield path, None
    elif is_dataclass(hint):
        for field in fields(hint):
            yield from _id_paths(field.type, (*path, field.name), field.default)
    elif origin is Annotated:
        default_id = (default,) if isinstance(default, str) else ()  # It is always valid.
        for id_spec in arguments:
            if isinstance(id_spec, Ids):
                yield path, replace(id_spec, also=id_spec.also + default_id)
        yield from _id_paths(arguments[0], path, default)
    elif origin is list:
        yield from _id_paths(arguments[0], (*path, _ITEMS))
    elif origin is dict:
        yield from _id_paths(arguments[0], (*path, _KEYS))
        yield from _id_paths(arguments[1], (*path, _VALUES))
    else:  # A union, such as `DeathLook | None`.
        for argument in arguments:
            yield from _id_paths(argument, path)


@cache
def _valid_ids(content: Content, id_spec: Ids) -> frozenset[str]:
    valid = set(id_spec.also)
    for table in id_spec.tables:
        rows = getattr(content, table).items()
        # An empty `having` names no field, so every row passes.
        valid.update(key for key, row in rows if getattr(row, id_spec.having, True))
        if id_spec.is_history:
            valid.update(key for key, old in content.retired.get(table, {}).items() if old.name)
    return frozenset(valid)


def _values_at(document: object, path: Path) -> list[Any]:
    values: list[Any] = [document]
    for step in path:
        parents, values = values, []
        for parent in parents:
            if step in (_ITEMS, _KEYS):
                values += parent
            elif step == _VALUES:
                values += parent.values()
            elif (value := getattr(parent, step)) is not None:
                values.append(value)
    return values


def _have_known_subjects(events: list[Event], content: Content) -> bool:
    valid = _valid_subjects(content)
    return all(event.subject in valid[event.kind] for event in events if event.kind in valid)


@cache
def _valid_subjects(content: Content) -> dict[str, frozenset[str]]:
    return {kind: _valid_ids(content, id_spec) for kind, id_spec in SUBJECTS.items()}


def _replacement(content: Content, unknown: list[str], id_spec: Ids | None, old: Any) -> Any:
    """Return what an id (or an event, if there is no `id_spec`) becomes, or `MISSING` to drop it.

    An id that is neither valid nor retired is added to `unknown`.
    """
    if id_spec is None:
        if old.kind not in SUBJECTS:
            return old
        subject = _replacement(content, unknown, SUBJECTS[old.kind], old.subject)
        return MISSING if subject is MISSING else replace(old, subject=subject)
    valid = _valid_ids(content, id_spec)
    if old in valid:
        return old
    retired = [content.retired.get(table, {}) for table in id_spec.tables]
    successors = [rows[old].becomes for rows in retired if old in rows]
    if not successors:
        unknown.append(old)
    return next((new for new in successors if new and new in valid), MISSING)


def _rewrite(
    value: Any, path: Path, replacement: Callable[[Any], Any], merge: Callable[..., Any]
) -> Any:
    """Apply `replacement` to the values at `path`. Return the new value, or `MISSING` to drop it.

    A field whose id is dropped takes its default. If it has none, its whole record is dropped.
    """
    if value is None:
        return None
    if not path:
        return replacement(value)
    step, rewrite = path[0], partial(_rewrite, path=path[1:], replacement=replacement, merge=merge)
    if step == _ITEMS:
        return [item for item in map(rewrite, value) if item is not MISSING]
    if step == _VALUES:
        return {key: new for key, old in value.items() if (new := rewrite(old)) is not MISSING}
    if step == _KEYS:
        merged: dict[str, Any] = {}
        for old_key, item in value.items():
            if (key := rewrite(old_key)) is not MISSING:
                merged[key] = merge(merged.get(key, 0), item) if type(item) is int else item
        return merged
    new = rewrite(getattr(value, step))
    if new is MISSING:
        new = value.__dataclass_fields__[step].default
    if new is MISSING:
        return MISSING
    setattr(value, step, new)
    return value
