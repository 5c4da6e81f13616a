"""Lists, figures, goods and a user's own text, as every screen words them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from game.content import Content
from game.core import Game
from game.state.run import name_or_number
from game.systems.stores.account import GATE, WALL
from game.units import SOULS, Goods

_MARKUP = re.compile(r"[\\*_~`|<>@#:\[\]()]|^[-+]|(?<=\d)\.(?= )")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_BOLD_MARK = re.compile(r"(\\.)|\*\*")
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)
_COUNTED = frozenset({"dose", "gear", "mortar_block"})
"""The materials whose names take a plural."""
_NO_MATERIALS = {
    SOULS: ("soul", "souls"),
    WALL: ("HP of wall", "HP of wall"),
    GATE: ("HP of the gate", "HP of the gate"),
}


def isolated(text: str) -> str:
    """A user's text for a label or a footer: on one line, and unable to turn its neighbours."""
    text = _CONTROLS.sub(" ", text)
    return text if text.isascii() else f"\u2068{text}\u2069"


def plain(text: str) -> str:
    """A user's text for anywhere that Discord reads markdown. It shows just as it was typed."""
    return isolated(_MARKUP.sub(r"\\\g<0>", text))


def bold(text: str) -> str:
    """Bold does not nest, so the text's own marks are dropped. Each line is marked by itself."""
    unmarked = _BOLD_MARK.sub(lambda found: found[1] or "", text)
    return "\n".join(f"**{line}**" for line in unmarked.splitlines() if line)


def digger(game: Game) -> str:
    return name_or_number(plain(game.run.villager_name), game.run.generation)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def count(amount: int, noun: str, plural: str = "") -> str:
    """`1 tile`, `1,200 tiles`."""
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiouAEIOU" else f"a {noun}"


def ordinal(number: int) -> str:
    if 1 <= number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    ending = "th" if number % 100 // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def series(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`, without the empty ones."""
    *others, final = [*filter(None, items)] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def some(items: Sequence[str], most: int) -> str:
    """`a, b and 5 more`."""
    rest = len(items) - most
    return series([*items[:most], f"{rest} more"] if rest > 1 else items)


def sentences(*items: str) -> str:
    """One after another on a line. Those with nothing to say are left out."""
    return " ".join(filter(None, items))


def dotted(*items: str) -> str:
    return " · ".join(filter(None, items))


def lines(*items: str) -> str:
    """Those with nothing to say are left out."""
    return "\n".join(filter(None, items))


def percent(permille: int) -> str:
    return f"{permille / 10:g}%"


def bar(done: int, whole: int, width: int = 8) -> str:
    filled = min(width, done * width // whole) if whole else width
    return "▰" * filled + "▱" * (width - filled)


def progress(task: str, done: int, whole: int) -> str:
    """`dig to 100 m (57/100)`. A task of one step has no figures."""
    return task if whole == 1 else f"{task} ({min(done, whole):,}/{whole:,})"


def titled(person: str, calling: str) -> str:
    """`Sigrun the mason`."""
    return f"{person} the {calling}" if calling else person


def name(content: Content, key: str) -> str:
    """Of any id but a tale's or a room's, which others share. `food` is its own name."""
    return _names(content).get(key) or key.replace("_", " ")


@cache
def _names(content: Content) -> dict[str, str]:
    tables: tuple[Mapping[str, Any], ...] = (
        *(content.omens, content.chambers, content.doors, content.weather, content.goals),
        content.relics,
        content.feats,
        *(content.challenges, content.looks, content.perks, content.skills, content.callings),
        *(content.strata, content.discoveries, content.buildings, content.picks, content.materials),
    )
    return {key: entry.name for table in tables for key, entry in table.items()}


def noun(content: Content, good: str, number: int) -> str:
    """What that many of a good are called: `stone`, `gears`, `HP of wall`."""
    if good in _NO_MATERIALS:
        return _NO_MATERIALS[good][number != 1]
    is_counted = good in content.picks or good in _COUNTED
    return f"{name(content, good)}s" if is_counted and number != 1 else name(content, good)


def amount(content: Content, good: str, number: int) -> str:
    return f"{number:,} {noun(content, good, number)}"


def goods(content: Content, amounts: Goods, sign: str = "") -> str:
    """`30 stone, 12 iron`, or with a sign, `+30 stone, +12 iron`. Empty if there are none."""
    return ", ".join([sign + amount(content, good, n) for good, n in amounts.items() if n])
