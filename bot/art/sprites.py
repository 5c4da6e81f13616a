"""Sprites, read from the text grids in data/."""

from dataclasses import dataclass
from functools import cache, lru_cache

from bot.art.canvas import Sprite
from bot.art.palette import CLEAR, INKS, LEGEND, Ink, read_data, shade

_SHADES = {"1": -2, "2": -1, "3": 0, "4": 1, "5": 3}
_GREY = INKS["stone5"]


@dataclass(frozen=True, slots=True)
class Grid:
    text: str
    at: tuple[int, int]

    @property
    def rows(self) -> list[str]:
        return self.text.split()


@cache
def sheet(name: str) -> dict[str, Grid]:
    return {
        key: Grid(entry["rows"], tuple(entry.get("at", (0, 0))))
        for key, entry in read_data(name).items()
    }


@lru_cache(maxsize=256)
def sprite(sheet_name: str, name: str, colour: Ink = _GREY) -> Sprite:
    inks = {".": CLEAR, **LEGEND, **{key: shade(colour, by) for key, by in _SHADES.items()}}
    rows = sheet(sheet_name)[name].rows
    return Sprite.of((len(rows[0]), len(rows)), bytes(inks[key] for key in "".join(rows)))


@lru_cache(maxsize=96)
def outlined(sheet_name: str, name: str, colour: Ink = _GREY) -> Sprite:
    return sprite(sheet_name, name, colour).outlined()


def own_or(sheet_name: str, name: str, generic: str) -> str:
    """A new entry in the content tables needs no art: it borrows the generic sprite."""
    return name if name in sheet(sheet_name) else generic
