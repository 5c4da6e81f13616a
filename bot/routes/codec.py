"""Routes as text: `Name[values]`, and in a custom id `owner:slot:Name[values]`.

A button that confirms a costly move ends in `!seconds`, the loss that the player was told of.
"""

import re
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from bot.routes import Route
from bot.routes.quoted import Quoted

MAX_LENGTH = 100
EVERYONE = 0
"""The owner of the buttons on a post in a channel."""
_CUSTOM_ID = re.compile(r"([0-9]{1,20}):[0-9]+:(.*?)(?:!([0-9]{1,12}))?")
_LARGEST = 2**63 - 1
"""SQLite holds no larger integer."""
_BOUNDS = frozenset({"greater_than", "greater_than_equal", "less_than", "less_than_equal"})


class OutOfRange(Exception):
    """The id holds a number that no button of ours ever did."""


def encode(route: Route) -> str:
    kind: type = type(route)
    if not (names := _on_the_wire(kind)):
        return kind.__name__
    if isinstance(route, Quoted) and route.offer is None:
        raise ValueError(f"{route!r} would never act: pass its row through `marks.marked`")
    return kind.__name__ + to_json([getattr(route, name) for name in names]).decode()


def decode(text: str, known: Mapping[str, type[Route]]) -> Route | None:
    """The route in `text`, or None if it is garbled or no longer exists."""
    name, bracket, rest = text.partition("[")
    if name not in known:
        return None
    kind: Any = known[name]
    try:
        values = from_json((bracket + rest).encode()) if bracket else []
        names = _on_the_wire(kind)[: len(values)]
        route = _adapter(kind).validate_python(dict(zip(names, values, strict=True)))
    except ValidationError as error:
        if any(fault["type"] in _BOUNDS for fault in error.errors()):
            raise OutOfRange from error
        return None
    except ValueError:
        return None
    if any(isinstance(value, int) and abs(value) > _LARGEST for value in vars(route).values()):
        raise OutOfRange
    if isinstance(route, Quoted) and route.offer is None:
        return None  # It would be taken for a command, which acts at any price.
    return route


def custom_id(owner: int, slot: int, route: Route | None, accepted_seconds: int = 0) -> str:
    """The slot keeps ids unique in a message that offers one route twice."""
    text = f"{owner}:{slot}:{encode(route) if route else ''}"
    if accepted_seconds:
        text += f"!{accepted_seconds}"
    if len(text) > MAX_LENGTH:
        raise ValueError(f"{route!r} does not fit in a custom id")
    return text


def split(text: str) -> tuple[int | None, str]:
    """The owner and the encoded route in a custom id. A garbled one has neither."""
    match = _CUSTOM_ID.fullmatch(text)
    return (int(match[1]), match[2]) if match else (None, "")


def accepted_seconds(text: str) -> int:
    """By how much the player has agreed to bring the end closer, in a custom id."""
    match = _CUSTOM_ID.fullmatch(text)
    return int(match[3] or 0) if match else 0


@cache
def _on_the_wire(kind: type) -> tuple[str, ...]:
    names = [field.name for field in fields(kind)]
    if issubclass(kind, Quoted):
        names.insert(kind.offer_at, names.pop(0))
    return tuple(names)


@cache
def _adapter(kind: type[Route]) -> TypeAdapter[Route]:
    return TypeAdapter(kind)
