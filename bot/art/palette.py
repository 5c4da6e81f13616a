"""The palette that all pictures share, and look-up tables that recolour them.

An ink is an index into the palette. A ramp is ten consecutive inks of one hue, in steps from dark
to light, so "wood4" is step 4 of the ramp "wood". Shading is then arithmetic on the index.
"""

import tomllib
from collections.abc import Callable
from functools import lru_cache
from importlib.resources import files
from typing import Any

from PIL import ImageColor

Ink = int
STEPS = 10  # Inks in each ramp.
CLEAR: Ink = 255  # Transparent.


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((files("bot.art") / "data" / f"{name}.toml").read_text("utf-8"))


def _blend_ramp(anchors: list[str]) -> list[tuple[int, ...]]:
    """Return a ramp's ten RGB colours, interpolated between the given hex colours."""
    colours = [ImageColor.getrgb(anchor) for anchor in anchors]
    ramp = []
    for step in range(STEPS):
        position = step * (len(colours) - 1) / (STEPS - 1)
        below = min(int(position), len(colours) - 2)
        pairs = zip(colours[below], colours[below + 1], strict=True)
        ramp.append(tuple(round(low + (high - low) * (position - below)) for low, high in pairs))
    return ramp


_DATA = read_data("palette")
_COLOURS = [colour for anchors in _DATA["ramps"].values() for colour in _blend_ramp(anchors)]
RGB = bytes(channel for colour in _COLOURS for channel in colour)  # Three bytes for each ink.
INKS: dict[str, Ink] = {
    f"{ramp}{step}": number * STEPS + step
    for number, ramp in enumerate(_DATA["ramps"])
    for step in range(STEPS)
}
# The ink of each letter that can appear in a sprite's grid of characters.
INK_BY_LETTER = {letter: INKS[name] for letter, name in _DATA["legend"].items()}
BLACK = INKS["slate0"]
_GLOWING_INKS = {INK_BY_LETTER[letter] for letter in "xyYzX"}  # Flames, lamps and eyes.


@lru_cache(maxsize=512)
def nearest_ink(hex_colour: str) -> Ink:
    red, green, blue = ImageColor.getrgb(hex_colour)[:3]

    def distance(ink: Ink) -> int:
        r, g, b = _COLOURS[ink]
        r, g, b = r - red, g - green, b - blue
        # Hue counts for more than brightness, because the hue decides the ramp used for shading.
        return (r + 2 * g + b) ** 2 // 8 + 2 * (r - g) ** 2 + 2 * (b - g) ** 2

    return min(range(len(_COLOURS)), key=distance)


def shade(ink: Ink, steps: int) -> Ink:
    """Return the ink that is `steps` lighter on the same ramp, or darker if `steps` is negative."""
    return ink - ink % STEPS + max(0, min(STEPS - 1, ink % STEPS + steps))


def at_step(ink: Ink, step: int) -> Ink:
    return ink - ink % STEPS + step


@lru_cache(maxsize=2 * STEPS)
def lighting(steps: int) -> bytes:
    """Return a table that makes inks `steps` lighter, or darker if `steps` is negative."""
    return _ink_table(lambda ink: shade(ink, steps))


@lru_cache(maxsize=32)
def monochrome(ramp: str, steps: int) -> bytes:
    """Return a table that moves inks to one ramp, and shades them by `steps`."""
    return _ink_table(lambda ink: shade(INKS[f"{ramp}{ink % STEPS}"], steps))


@lru_cache(maxsize=32)
def swap_ramp(old: str, new: str) -> bytes:
    start = INKS[f"{old}0"]
    return _ink_table(lambda ink: INKS[f"{new}{ink % STEPS}"] if at_step(ink, 0) == start else ink)


@lru_cache(maxsize=32)
def mist(haze: Ink) -> bytes:
    """Return a table that flattens inks to a few shades of `haze`."""
    return _ink_table(lambda ink: shade(haze, (-3, -2, -2, -1, -1, 0, 1, 2, 3, 3)[ink % STEPS]))


def _ink_table(change: Callable[[Ink], Ink]) -> bytes:
    """Return a 256-byte table from old ink to new. Glowing and clear inks are left unchanged."""
    return bytes(
        ink if ink in _GLOWING_INKS or ink >= len(_COLOURS) else change(ink) for ink in range(256)
    )
