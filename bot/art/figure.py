"""A digger in their look, full size or small enough for a tunnel."""

from functools import lru_cache
from typing import NamedTuple

from bot.art.canvas import RECENT_PLAYERS, Canvas, Sprite
from bot.art.palette import INKS, Ink
from bot.art.sprites import own_or, sheet, sprite

_BACK_TO_FRONT = ("boots", "tunic", "form", "class", "extra", "beard", "hair", "headwear")


class Worn(NamedTuple):
    slot: str
    item: str
    colour: Ink


class Look(NamedTuple):
    skin: Ink
    worn: tuple[Worn, ...]


@lru_cache(maxsize=8)
def figure(look: Look) -> Sprite:
    return _dressed(Canvas(30, 37), "looks", look)


@lru_cache(maxsize=RECENT_PLAYERS)
def miniature(look: Look) -> Sprite:
    return _dressed(Canvas(14, 14), "miniature", look)


@lru_cache(maxsize=RECENT_PLAYERS)
def portrait(look: Look) -> Sprite:
    return figure(look).cropped(4, 2, 24, 25)


def ghost(look: Look) -> Sprite:
    return figure(look).outlined(INKS["water7"])


def _dressed(canvas: Canvas, sheet_name: str, look: Look) -> Sprite:
    grids = sheet(sheet_name)
    canvas.stamp(sprite(sheet_name, "body", look.skin), *grids["body"].at)
    for slot in _BACK_TO_FRONT:
        for worn in look.worn:
            if worn.slot == slot and (name := own_or(sheet_name, worn.item, slot)) in grids:
                canvas.stamp(sprite(sheet_name, name, worn.colour), *grids[name].at)
    return canvas.sprite().outlined()
