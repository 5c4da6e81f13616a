"""Routes as text: `Name[values]`, and in a custom id `owner:slot:Name[values]`."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from bot.routes import Route

MAX_LENGTH = 100
_CUSTOM_ID = re.compile(r"(\d+):\d+:(.*)")


def encode(route: Route) -> str:
    values = vars(route)
    return type(route).__name__ + (to_json([*values.values()]).decode() if values else "")


def decode(text: str, known: Mapping[str, type[Route]]) -> Route | None:
    """The route in `text`, or None if it is garbled or no longer exists."""
    name, bracket, rest = text.partition("[")
    if name not in known:
        return None
    try:
        values = from_json(bracket + rest) if bracket else []
        kind: Any = known[name]
        return _adapter(kind).validate_python(dict(zip(kind.__match_args__, values, strict=False)))
    except ValueError:
        return None


def custom_id(owner: int, slot: int, route: Route | None) -> str:
    """The slot keeps ids unique in a message that offers one route twice."""
    text = f"{owner}:{slot}:{encode(route) if route else ''}"
    if len(text) > MAX_LENGTH:
        raise ValueError(f"{route!r} does not fit in a custom id")
    return text


def split(text: str) -> tuple[int | None, str]:
    """The owner and the encoded route in a custom id. A garbled one has neither."""
    match = _CUSTOM_ID.fullmatch(text)
    return (int(match[1]), match[2]) if match else (None, "")


@cache
def _adapter(kind: type[Route]) -> TypeAdapter[Route]:
    return TypeAdapter(kind)
