"""Text helpers for every screen: lists, numbers, names of goods, and escaping of a user's text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from game.content import Content
from game.core import Game
from game.state.run import name_or_number
from game.systems.stores.accounting import GATE, WALL
from game.units import SOULS, Goods

# Characters that Discord may read as markdown or a mention, and the start of a list item.
_MARKUP = re.compile(r"[\\*_~`|<>@#:\[\]()]|^[-+]|(?<=\d)\.(?= )")
_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_BOLD_MARKUP = re.compile(r"(\\.)|\*\*")  # An escaped character, which is kept, or a bold marker.
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)
_PLURAL_MATERIALS = frozenset({"dose", "gear", "mortar_block"})  # Other materials take no "s".
_OTHER_NOUNS = {  # The singular and the plural. A soul is a villager.
    SOULS: ("soul", "souls"),
    WALL: ("HP of wall", "HP of wall"),
    GATE: ("HP of the gate", "HP of the gate"),
}


def escape(text: str) -> str:
    """Escape markdown in a user's text, and replace its control characters with spaces."""
    escaped = _CONTROL_CHARACTERS.sub(" ", _MARKUP.sub(r"\\\g<0>", text))
    # Unicode's isolates stop right-to-left text from reordering what is around it.
    return escaped if escaped.isascii() else f"\u2068{escaped}\u2069"


def bold(text: str) -> str:
    """Make each line bold. Bold does not nest, so any `**` already in the text is dropped."""
    without_bold = _BOLD_MARKUP.sub(lambda found: found[1] or "", text)
    return "\n".join(f"**{line}**" for line in without_bold.splitlines() if line)


def digger(game: Game) -> str:
    """Return the name of the player's character, escaped, or their number if they have none."""
    return name_or_number(escape(game.run.villager_name), game.run.generation)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def count(amount: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun: `1 tile`, `1,200 tiles`."""
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiouAEIOU" else f"a {noun}"


def ordinal(number: int) -> str:
    if 1 <= number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    ending = "th" if number % 100 // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def series(items: Iterable[str], last: str = "and") -> str:
    """Join the items that are not empty: `a, b and c`."""
    *others, final = [*filter(None, items)] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def first_few(items: Sequence[str], max_named: int) -> str:
    """List `max_named` items and count the rest, unless that is one item: `a, b and 5 more`."""
    rest = len(items) - max_named
    return series([*items[:max_named], f"{rest} more"] if rest > 1 else items)


def sentences(*items: str) -> str:
    return " ".join(filter(None, items))


def dotted(*items: str) -> str:
    return " · ".join(filter(None, items))


def lines(*items: str) -> str:
    return "\n".join(filter(None, items))


def percent(permille: int) -> str:
    return f"{permille / 10:g}%"


def bar(done: int, total: int, width: int = 8) -> str:
    filled = min(width, done * width // total) if total else width
    return "▰" * filled + "▱" * (width - filled)


def progress(task: str, done: int, total: int) -> str:
    """Return `dig to 100 m (57/100)`. A task of one step gets no figures."""
    return task if total == 1 else f"{task} ({min(done, total):,}/{total:,})"


def with_calling(person: str, calling: str) -> str:
    """Return a name with its calling (class), if it has one: `Sigrun the mason`."""
    return f"{person} the {calling}" if calling else person


def name(content: Content, key: str) -> str:
    """Return the display name of an id from the tables, or else the id itself, with spaces.

    Tales and sealed rooms are not looked up, because other tables use the same ids.
    """
    return _names_by_id(content).get(key) or key.replace("_", " ")


def names(content: Content, keys: Iterable[str], last: str = "and") -> str:
    return series((name(content, key) for key in keys), last)


@cache
def _names_by_id(content: Content) -> dict[str, str]:
    tables: tuple[Mapping[str, Any], ...] = (
        *(content.omens, content.chambers, content.doors, content.weather, content.goals),
        *(content.relics, content.feats),
        *(content.challenges, content.looks, content.perks, content.skills, content.callings),
        *(content.strata, content.discoveries, content.buildings, content.picks, content.materials),
    )
    return {key: entry.name for table in tables for key, entry in table.items()}


def noun(content: Content, good: str, number: int) -> str:
    """Return the singular or plural name of a good, to suit `number`: `stone`, `gears`."""
    if good in _OTHER_NOUNS:
        return _OTHER_NOUNS[good][number != 1]
    has_plural = good in content.picks or good in _PLURAL_MATERIALS
    return f"{name(content, good)}s" if has_plural and number != 1 else name(content, good)


def amount(content: Content, good: str, number: int) -> str:
    return f"{number:,} {noun(content, good, number)}"


def goods(content: Content, amounts: Goods, sign: str = "") -> str:
    """List amounts of goods, leaving out zeros: `30 stone, 12 iron`, or `+30 stone, +12 iron`."""
    return ", ".join([sign + amount(content, good, n) for good, n in amounts.items() if n])


def by_worth(content: Content, amounts: Goods) -> Goods:
    """Sort goods: picks first, then materials by descending total value, then the rest."""

    def sort_key(good: str) -> tuple[bool, int]:
        material = content.materials.get(good)
        return good not in content.picks, -material.value * amounts[good] if material else 0

    return {good: amounts[good] for good in sorted(amounts, key=sort_key)}
