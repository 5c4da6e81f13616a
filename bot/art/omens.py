"""An omen in the picture: its sign while it is coming, and its sky and air while it is here."""

from dataclasses import dataclass
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.art.canvas import WIDTH, Canvas, Sprite
from bot.art.font import chip
from bot.art.palette import BLACK, INKS, Ink, read_data, shade, toned
from bot.art.sky import Sky
from bot.art.sprites import own_or, sprite

_GENERIC = "omen"
_LEGIBLE = 7  # The darkest step of a ramp that can be read on a plate.
_MOTES = {
    "flakes": ((0, 0, 1, 1), 70),
    "drips": ((0, 0, 0, 3), 50),
    "gusts": ((0, 0, 6, 0), 34),
    "specks": ((0, 0, 0, 0), 150),
}
"""The box of one, and how many there are."""


class Portent(NamedTuple):
    id: str
    name: str
    is_here: bool


@dataclass(frozen=True, slots=True)
class Mood:
    sky: Sky
    ink: Ink
    motes: str  # what is in the air, if anything
    hide: str  # the ramp that the Maw's hide takes, if another


@cache
def mood(key: str) -> Mood:
    """A new omen needs no art: it borrows the generic look."""
    look = read_data("omens")[own_or("omens", key, _GENERIC)]
    sky = Sky(look["sky"], look["land"], look.get("daylight", -1), look.get("cloud", ""))
    return Mood(sky, INKS[look["ink"]], look.get("motes", ""), look.get("hide", ""))


def draw_air(canvas: Canvas, portent: Portent, ground: int) -> None:
    if portent.is_here and (look := mood(portent.id)).motes:
        canvas.spray(_motes(look.motes, ground), 0, 0, shade(look.ink, 1))


@lru_cache(maxsize=32)
def banner(portent: Portent) -> Sprite:
    """Its sign and its name, on one plate."""
    ink = max(mood(portent.id).ink, toned(mood(portent.id).ink, _LEGIBLE))
    name = portent.name.removeprefix("the ")
    label = chip(name.upper(), ink) if portent.is_here else chip(f"{name} soon")
    sign = sprite("omens", own_or("omens", portent.id, _GENERIC), ink)
    canvas = Canvas(label.width + sign.width + 1, label.height)
    canvas.fill(1, 0, sign.width + 3, label.height, BLACK)
    canvas.fill(0, 1, 1, label.height - 2, BLACK)
    canvas.stamp(label, sign.width + 1, 0)
    canvas.stamp(sign, 2, (label.height - sign.height) // 2)
    return canvas.sprite()


@lru_cache(maxsize=len(_MOTES))
def _motes(kind: str, height: int) -> Image.Image:
    (left, top, right, bottom), count = _MOTES[kind]
    mask, scatter = Image.new("1", (WIDTH, height)), Random(11)
    pen = ImageDraw.Draw(mask)
    for _ in range(count):
        x, y = scatter.randrange(WIDTH), scatter.randrange(height)
        pen.rectangle((x + left, y + top, x + right, y + bottom), 1)
    return mask
