"""Matches what a player typed to an id in a content table."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Protocol

from game.refusals import Reason, Refusal

_MAX_INPUT_LENGTH = 100


class Named(Protocol):
    @property
    def name(self) -> str: ...


def slug(text: str) -> str:
    """Normalise text: `Iron Ore`, `iron_ore` and ` iron ore ` all give `iron_ore`."""
    return "_".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text[:_MAX_INPUT_LENGTH].casefold())))


def resolve(
    text: str, table: Mapping[str, Named], likelihood: Callable[[str], int] = lambda _: 0
) -> str:
    """Return the id of the entry whose id or name was typed, or refuse with the nearest as a hint.

    For the hint, a whole word of a name beats a similar spelling, which beats a part of a word.
    Among equal matches, the id with the highest `likelihood` is chosen.
    """
    if text in table:
        return text
    spellings = {slug(entry.name): key for key, entry in table.items()} | {k: k for k in table}
    typed = slug(text)
    if typed in spellings:
        return spellings[typed]
    near = (
        [spelling for spelling in spellings if f"_{typed}_" in f"_{spelling}_"]
        or get_close_matches(typed, spellings, 1)
        or [spelling for spelling in spellings if typed and typed in spelling]
    )
    hint = max(map(spellings.__getitem__, near), key=likelihood, default="")
    raise Refusal(Reason.UNKNOWN, text[:_MAX_INPUT_LENGTH], hint=hint)


def resolve_all(text: str, table: Mapping[str, Named]) -> list[str]:
    """Resolve a list of names separated by commas, or of ids by spaces. `none` is skipped."""
    typed = text.split() if set(text.split()) <= table.keys() else re.split("[,;+]", text)
    return [resolve(entry.strip(), table) for entry in typed if slug(entry) not in ("", "none")]
