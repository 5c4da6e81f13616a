"""Brings the ids in a loaded document into line with the tables, wherever its types hold one."""

from collections.abc import Callable, Iterator
from dataclasses import MISSING, fields, is_dataclass, replace
from functools import cache, partial
from operator import add
from typing import Annotated, Any, get_args, get_origin

from game.content import Content
from game.state.events import SUBJECTS, Event
from game.state.ids import Ids, ids

Path = tuple[str, ...]
"""Names of fields, and the three steps below."""

_ITEMS, _KEYS, _VALUES = "[item]", "{key}", "{value}"

# What tells of the past, or is worked out afresh, loses nothing of worth with an id.
_FLEETING = {
    "journal",
    "summary",
    "ledger",
    "returns",
    "council",
    "tasks",
    "forecast",
    "remainders",
}

# When two ids become one, amounts of these add up. Of a level or a record, the better stays.
_GOODS = {"materials", "picks", "recipes", "discoveries"}


def mend_ids(document: object, content: Content) -> set[str]:
    """Follow retired.toml, and drop what is still unknown. Names the sections that lost by it."""
    broken = set()
    kind: type = type(document)
    if not _compiled_check(kind, content)(document):
        for path, mark in _places(kind):
            strays: list[str] = []
            merge = add if mark and _GOODS.intersection(mark.tables) else max
            _mend(document, path, partial(_successor, content, strays, mark), merge)
            if strays and path[0] not in _FLEETING:
                broken.add(path[0])
    return broken


def _places(
    kind: Any, path: Path = (), default: object = None
) -> Iterator[tuple[Path, Ids | None]]:
    """Where a type holds ids. None stands for an event, whose kind says what its subject is."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Event:
        yield path, None
    elif is_dataclass(kind):
        for field in fields(kind):
            yield from _places(field.type, (*path, field.name), field.default)
    elif origin is Annotated:
        blank = (default,) if isinstance(default, str) else ()
        for mark in (part for part in parts if isinstance(part, Ids)):
            yield path, ids(*mark.tables, also=mark.also + blank, having=mark.having)
        yield from _places(parts[0], path, default)
    else:
        steps = {list: [(_ITEMS,)], dict: [(_KEYS,), (_VALUES,)]}.get(origin, [()] * len(parts))
        for step, part in zip(steps, parts, strict=True):
            yield from _places(part, path + step)


@cache
def _known(content: Content, mark: Ids) -> frozenset[str]:
    entries = [entry for table in mark.tables for entry in getattr(content, table).items()]
    return frozenset(mark.also).union(k for k, e in entries if getattr(e, mark.having, True))


@cache
def _compiled_check(kind: type, content: Content) -> Callable[[object], bool]:
    """Every load asks whether all is well, and one expression answers thrice as fast as a walk."""
    names: dict[str, Any] = {"told": {k: _known(content, mark) for k, mark in SUBJECTS.items()}}

    def test(value: str, path: Path, known: str | None) -> str:
        if not path:
            event = f"{value}.kind not in told or {value}.subject in told[{value}.kind]"
            return f"{value} in {known}" if known else event
        if path[0] not in (_ITEMS, _KEYS, _VALUES):
            return f"({value}.{path[0]} is None or {test(f'{value}.{path[0]}', path[1:], known)})"
        values = f"{value}.values()" if path[0] == _VALUES else value
        if known and len(path) == 1:
            return f"{known}.issuperset({values})"
        return f"not ({value} and [1 for x in {values} if not ({test('x', path[1:], known)})])"

    tests = ["True"]
    for number, (path, mark) in enumerate(_places(kind)):
        names[f"ids{number}"] = mark and _known(content, mark)
        tests.append(test("document", path, f"ids{number}" if mark else None))
    return eval(f"lambda document: {' and '.join(tests)}", names)  # type: ignore[no-any-return]


def _successor(content: Content, strays: list[str], mark: Ids | None, held: Any) -> Any:
    if mark is None:
        if held.kind not in SUBJECTS:
            return held
        subject = _successor(content, strays, SUBJECTS[held.kind], held.subject)
        return MISSING if subject is MISSING else replace(held, subject=subject)
    known = _known(content, mark)
    heirs = [content.retired[t][held] for t in mark.tables if held in content.retired.get(t, ())]
    if held not in known and not heirs:
        strays.append(held)
    return next((key for key in (held, *filter(None, heirs)) if key in known), MISSING)


def _mend(
    value: Any, path: Path, successor: Callable[[Any], Any], merge: Callable[..., Any]
) -> Any:
    """Gives what takes the value's place: `MISSING` for nothing."""
    if value is None or not path:
        return value if value is None else successor(value)
    step, inner = path[0], partial(_mend, path=path[1:], successor=successor, merge=merge)
    if step == _ITEMS:
        return [item for item in map(inner, value) if item is not MISSING]
    if step == _VALUES:
        return {key: new for key, old in value.items() if (new := inner(old)) is not MISSING}
    if step == _KEYS:
        merged: dict[str, Any] = {}
        for key, held in zip(map(inner, value), value.values(), strict=True):
            if key is not MISSING:
                merged[key] = merge(merged.get(key, 0), held) if type(held) is int else held
        return merged
    new = inner(getattr(value, step))
    if new is MISSING and (new := value.__dataclass_fields__[step].default) is MISSING:
        return MISSING
    setattr(value, step, new)
    return value
