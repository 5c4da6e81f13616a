"""Draws the icons of goods and relics, which the bot uploads to Discord as custom emojis."""

import re
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from io import BytesIO

from PIL import Image

from bot.art.canvas import Canvas
from bot.art.palette import CLEAR, RGB, STEPS, Ink, at_step, nearest_ink, read_data
from bot.art.sprites import outlined
from game.content import Content

EMOJI_NAME = re.compile(r"\w+_mb[0-9a-f]{5}")  # Matches any `Icon.name`, of any bot version.

_ART_SIZE, _EMOJI_SIZE = 16, 128  # An icon's side in pixels: as drawn, and as uploaded.
_MAX_ID_LENGTH = 24  # Characters of the id in an emoji's name, which Discord limits to 32.
_DEFAULT_COLOUR = "#c9973f"
# The range of brightness steps (of 0 to 9) that is visible on both Discord's dark and light themes.
_MIN_STEP, _MAX_STEP = 3, 7


@dataclass(frozen=True, slots=True)
class Icon:
    name: str  # The id plus a hash of the pixels, because Discord cannot change an emoji's image.
    pixels: Image.Image

    def png(self) -> bytes:
        file = BytesIO()
        self.pixels.resize((_EMOJI_SIZE, _EMOJI_SIZE), Image.Resampling.NEAREST).save(file, "PNG")
        return file.getvalue()


def icons(content: Content) -> dict[str, Icon]:
    """Return every icon, keyed by the id of its good or relic."""
    return {key: _draw_icon(key, *style) for key, style in _styles(content).items()}


def shape_and_colour(content: Content, key: str) -> tuple[str, Ink]:
    return _styles(content)[key]


@lru_cache(maxsize=16)
def _styles(content: Content) -> dict[str, tuple[str, Ink]]:
    """Return each id's sprite name and ink, from a shape per content table and overrides by id."""
    choices = read_data("icon_choices")
    styles = {
        key: {"shape": shape, "colour": getattr(entry, "colour", _DEFAULT_COLOUR)}
        for table, shape in choices["tables"].items()
        for key, entry in getattr(content, table).items()
    }
    for key, override in choices["overrides"].items():
        if key in styles or override.keys() == {"shape", "colour"}:  # Both given: may be a new id.
            styles[key] = styles.get(key, {}) | override
    return {key: (style["shape"], _visible_ink(style["colour"])) for key, style in styles.items()}


def _visible_ink(colour: str) -> Ink:
    ink = nearest_ink(colour)
    return at_step(ink, min(max(ink % STEPS, _MIN_STEP), _MAX_STEP))


def _draw_icon(key: str, shape: str, colour: Ink) -> Icon:
    sprite = outlined("icons", shape, colour)
    canvas = Canvas(_ART_SIZE, _ART_SIZE)
    canvas.stamp(sprite, (_ART_SIZE - sprite.width) // 2, (_ART_SIZE - sprite.height) // 2)
    canvas.image.putpalette(RGB.ljust(3 * (CLEAR + 1), b"\0"))
    canvas.image.info["transparency"] = CLEAR
    pixels = canvas.image.convert("RGBA")
    stem = re.sub(r"\W", "_", key[:_MAX_ID_LENGTH], flags=re.ASCII)
    return Icon(f"{stem}_mb{sha256(pixels.tobytes()).hexdigest()[:5]}", pixels)
