"""From what a player typed to an id in a table."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Protocol

from game.refusals import Reason, Refusal

_LONGEST = 100


class Named(Protocol):
    @property
    def name(self) -> str: ...


def slug(text: str) -> str:
    """`Iron Ore`, `iron_ore` and ` iron ore ` all give `iron_ore`."""
    return "_".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text[:_LONGEST].casefold())))


def resolve(text: str, table: Mapping[str, Named]) -> str:
    """The id of the entry whose id or name was typed. A near miss is refused with a hint."""
    if text in table:
        return text
    spellings = {slug(entry.name): key for key, entry in table.items()} | {k: k for k in table}
    typed = slug(text)
    if typed in spellings:
        return spellings[typed]
    near = get_close_matches(typed, spellings, 1) or [s for s in spellings if typed and typed in s]
    raise Refusal(Reason.UNKNOWN, text[:_LONGEST], hint=spellings[near[0]] if near else "")


def resolve_all(text: str, table: Mapping[str, Named]) -> list[str]:
    """A list with commas between its entries, or with spaces between ids. `none` is no entry."""
    typed = text.split() if set(text.split()) <= table.keys() else re.split("[,;+]", text)
    return [resolve(entry.strip(), table) for entry in typed if slug(entry) not in ("", "none")]
