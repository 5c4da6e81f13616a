"""Convert routes (what a button means) to and from Discord's `custom_id` strings.

A route is written `Name[JSON values]`, and a custom id is `owner:slot:Name[JSON values]`. The owner
is the id of the user whose message it is. The slot is the button's position, which keeps ids unique
when a message offers one route twice. The id may end in `!seconds`: the player was warned that the
move brings their character's death that much closer, and accepts this by pressing.

A `Quoted` route also holds a hash of the price that its screen showed.
"""

import re
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from bot.routes import Quoted, Route

MAX_LENGTH = 100  # Discord's limit for a custom id.
EVERYONE = 0  # The owner of the buttons on a post in a server's channel.
_CUSTOM_ID = re.compile(r"([0-9]{1,20}):[0-9]+:(.*?)(?:!([0-9]{1,12}))?")
_MAX_SQLITE_INTEGER = 2**63 - 1
_RANGE_ERRORS = frozenset({"greater_than", "greater_than_equal", "less_than", "less_than_equal"})


class OutOfRange(Exception):
    """A custom id holds a number outside the range that its field allows."""


def encode(route: Route) -> str:
    kind: type = type(route)
    if not (names := _encoded_fields(kind)):
        return kind.__name__
    if isinstance(route, Quoted) and route.terms_hash is None:
        raise ValueError(f"{route!r} would never act: it has no hash of its terms")
    return kind.__name__ + to_json([getattr(route, name) for name in names]).decode()


def decode(text: str, known: Mapping[str, type[Route]]) -> Route | None:
    """Return the route in `text`, or None if its name is unknown or its values do not fit it.

    Raise `OutOfRange` if a number is too large or too small.
    """
    name, bracket, rest = text.partition("[")
    if name not in known:
        return None
    kind: Any = known[name]
    try:
        values = from_json((bracket + rest).encode()) if bracket else []
        names = _encoded_fields(kind)[: len(values)]  # Fields added since take their defaults.
        route = _validator(kind).validate_python(dict(zip(names, values, strict=True)))
    except ValidationError as error:
        if any(detail["type"] in _RANGE_ERRORS for detail in error.errors()):
            raise OutOfRange from error
        return None
    except ValueError:
        return None
    if any(isinstance(v, int) and abs(v) > _MAX_SQLITE_INTEGER for v in vars(route).values()):
        raise OutOfRange
    if isinstance(route, Quoted) and route.terms_hash is None:
        return None  # With no hash it would act at any price, as a slash command does.
    return route


def custom_id(owner: int, slot: int, route: Route | None, accepted_seconds: int = 0) -> str:
    """Build a custom id. `route` is None for a menu whose entries each hold their own route."""
    text = f"{owner}:{slot}:{encode(route) if route else ''}"
    if accepted_seconds:
        text += f"!{accepted_seconds}"
    if len(text) > MAX_LENGTH:
        raise ValueError(f"{route!r} does not fit in a custom id")
    return text


def split(text: str) -> tuple[int | None, str]:
    """Return a custom id's owner and encoded route, or `(None, "")` if it is malformed."""
    match = _CUSTOM_ID.fullmatch(text)
    return (int(match[1]), match[2]) if match else (None, "")


def accepted_seconds(text: str) -> int:
    """Return the `!seconds` at the end of a custom id, or 0 if it has none."""
    match = _CUSTOM_ID.fullmatch(text)
    return int(match[3] or 0) if match else 0


@cache
def _encoded_fields(kind: type) -> tuple[str, ...]:
    """Return the names of a route's fields, in the order in which their values are encoded."""
    names = [field.name for field in fields(kind)]
    if issubclass(kind, Quoted):
        names.remove("terms_hash")
        names.insert(kind.hash_position, "terms_hash")
    return tuple(names)


@cache
def _validator(kind: type[Route]) -> TypeAdapter[Route]:
    return TypeAdapter(kind)
