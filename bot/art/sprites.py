"""Loads sprites from the sheets (TOML files) in data/, and layers a digger's sprite from them.

A sprite is a grid of characters. A dot is clear, a letter is a fixed colour, and the digits 1 to 5
are shades of the colour that the caller passes. The digger is the player's character.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from bot.art.canvas import PLAYER_CACHE_SIZE, Canvas, Sprite
from bot.art.palette import CLEAR, INK_BY_LETTER, INKS, Ink, read_data, shade

_SHADE_BY_DIGIT = {"1": -2, "2": -1, "3": 0, "4": 1, "5": 3}  # Steps lighter than the colour.
_GREY = INKS["stone5"]
_SLOTS_BACK_TO_FRONT = ("boots", "tunic", "form", "class", "extra", "beard", "hair", "headwear")


class Grid(NamedTuple):
    text: str
    at: tuple[int, int]  # For a layer of the digger, the (x, y) of its top left within the figure.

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
    shades = {digit: shade(colour, steps) for digit, steps in _SHADE_BY_DIGIT.items()}
    inks = {".": CLEAR, **INK_BY_LETTER, **shades}
    rows = sheet(sheet_name)[name].rows
    return Sprite.from_inks((len(rows[0]), len(rows)), bytes(inks[key] for key in "".join(rows)))


@lru_cache(maxsize=96)
def outlined(sheet_name: str, name: str, colour: Ink = _GREY) -> Sprite:
    return sprite(sheet_name, name, colour).outlined()


def name_or_fallback(sheet_name: str, name: str, fallback: str) -> str:
    """Return `name` if the sheet has it. The fallback lets new content go without art."""
    return name if name in sheet(sheet_name) else fallback


class WornItem(NamedTuple):
    slot: str  # One of `_SLOTS_BACK_TO_FRONT`. "form" is the body, and "class" a class's gear.
    item: str  # An id. An item with no sprite of its own is drawn with its slot's.
    colour: Ink


class Appearance(NamedTuple):
    skin: Ink
    worn: tuple[WornItem, ...]


@lru_cache(maxsize=8)
def digger_sprite(appearance: Appearance) -> Sprite:
    return _draw_layers(Canvas(30, 37), "looks", appearance)


@lru_cache(maxsize=PLAYER_CACHE_SIZE)
def small_digger(appearance: Appearance) -> Sprite:
    return _draw_layers(Canvas(14, 14), "miniature", appearance)


@lru_cache(maxsize=PLAYER_CACHE_SIZE)
def portrait(appearance: Appearance) -> Sprite:
    return Sprite(digger_sprite(appearance).image.crop((4, 2, 28, 27)))  # The head and shoulders.


def ghost_sprite(appearance: Appearance) -> Sprite:
    return digger_sprite(appearance).outlined(INKS["water7"])


def _draw_layers(canvas: Canvas, sheet_name: str, appearance: Appearance) -> Sprite:
    grids = sheet(sheet_name)
    canvas.stamp(sprite(sheet_name, "body", appearance.skin), *grids["body"].at)
    for slot in _SLOTS_BACK_TO_FRONT:
        for worn in appearance.worn:
            name = name_or_fallback(sheet_name, worn.item, slot)
            if worn.slot == slot and name in grids:
                canvas.stamp(sprite(sheet_name, name, worn.colour), *grids[name].at)
    return canvas.to_sprite().outlined()
