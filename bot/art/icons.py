"""A small picture of each good, in the form that Discord takes for an emoji."""

import re
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from io import BytesIO

from PIL import Image

from bot.art.canvas import Canvas
from bot.art.palette import CLEAR, RGB, STEPS, Ink, nearest, read_data, toned
from bot.art.sprites import outlined
from game.content import Content

OURS = re.compile(r"\w+_mb[0-9a-f]{5}")
"""The name of an icon of this or any other version."""

_PIXELS, _SIDE = 16, 128
_LONGEST_KEY = 24
_BRASS = "#c9973f"
_DARKEST, _LIGHTEST = 3, 7
"""Steps of a ramp. Beyond them an icon is lost on Discord's dark theme, or on its light one."""


@dataclass(frozen=True, slots=True)
class Icon:
    name: str
    """The id, and a hash of the art: an emoji's picture can never be changed."""
    pixels: Image.Image

    def png(self) -> bytes:
        file = BytesIO()
        self.pixels.resize((_SIDE, _SIDE), Image.Resampling.NEAREST).save(file, "PNG")
        return file.getvalue()


def icons(content: Content) -> dict[str, Icon]:
    """By the id of the entry."""
    return {key: _drawn(key, *look) for key, look in _looks(content).items()}


def look_of(content: Content, key: str) -> tuple[str, Ink]:
    """An icon's shape and colour, for a picture that shows it."""
    return _looks(content)[key]


@lru_cache(maxsize=16)
def _looks(content: Content) -> dict[str, tuple[str, Ink]]:
    choices = read_data("icon_choices")
    looks = {
        key: {"shape": shape, "colour": getattr(entry, "colour", _BRASS)}
        for table, shape in choices["tables"].items()
        for key, entry in getattr(content, table).items()
    }
    for key, own in choices["own"].items():
        if key in looks or own.keys() == {"shape", "colour"}:
            looks[key] = looks.get(key, {}) | own
    return {key: (look["shape"], _legible(nearest(look["colour"]))) for key, look in looks.items()}


def _legible(ink: Ink) -> Ink:
    return toned(ink, min(max(ink % STEPS, _DARKEST), _LIGHTEST))


def _drawn(key: str, shape: str, colour: Ink) -> Icon:
    sprite = outlined("icons", shape, colour)
    canvas = Canvas(_PIXELS, _PIXELS)
    canvas.stamp(sprite, (_PIXELS - sprite.width) // 2, (_PIXELS - sprite.height) // 2)
    canvas.image.putpalette(RGB.ljust(3 * (CLEAR + 1), b"\0"))
    canvas.image.info["transparency"] = CLEAR
    pixels = canvas.image.convert("RGBA")
    stem = re.sub(r"\W", "_", key[:_LONGEST_KEY], flags=re.ASCII)
    return Icon(f"{stem}_mb{sha256(pixels.tobytes()).hexdigest()[:5]}", pixels)
