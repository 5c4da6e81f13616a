"""The one palette. A pixel is an index into it, so shading a picture is a table look-up."""

import tomllib
from collections.abc import Callable
from functools import lru_cache
from importlib.resources import files
from typing import Any

from PIL import ImageColor

Ink = int
STEPS = 10
CLEAR: Ink = 255


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((files("bot.art") / "data" / f"{name}.toml").read_text("utf-8"))


def _blend(anchors: list[str]) -> list[tuple[int, ...]]:
    colours = [ImageColor.getrgb(anchor) for anchor in anchors]
    ramp = []
    for step in range(STEPS):
        place = step * (len(colours) - 1) / (STEPS - 1)
        below = min(int(place), len(colours) - 2)
        pairs = zip(colours[below], colours[below + 1], strict=True)
        ramp.append(tuple(round(low + (high - low) * (place - below)) for low, high in pairs))
    return ramp


_DATA = read_data("palette")
_COLOURS = [colour for anchors in _DATA["ramps"].values() for colour in _blend(anchors)]
RGB = bytes(channel for colour in _COLOURS for channel in colour)
INKS: dict[str, Ink] = {
    f"{ramp}{step}": number * STEPS + step
    for number, ramp in enumerate(_DATA["ramps"])
    for step in range(STEPS)
}
LEGEND: dict[str, Ink] = {letter: INKS[name] for letter, name in _DATA["legend"].items()}
BLACK = INKS["slate0"]
_LIGHTS = {LEGEND[letter] for letter in "xyYzX"}


@lru_cache(maxsize=512)
def nearest(colour: str) -> Ink:
    """The ink closest to a hex colour, so that any colour in the tables keeps to our style."""
    red, green, blue = ImageColor.getrgb(colour)[:3]

    def distance(ink: Ink) -> int:
        r, g, b = _COLOURS[ink]
        r, g, b = r - red, g - green, b - blue
        # A wrong hue shows more than a wrong brightness, and a whole ramp follows from the hue.
        return (r + 2 * g + b) ** 2 // 8 + 2 * (r - g) ** 2 + 2 * (b - g) ** 2

    return min(range(len(_COLOURS)), key=distance)


def shade(ink: Ink, steps: int) -> Ink:
    """The same hue, lighter or darker."""
    return ink - ink % STEPS + max(0, min(STEPS - 1, ink % STEPS + steps))


def toned(ink: Ink, step: int) -> Ink:
    """The same hue at a given step of its ramp."""
    return ink - ink % STEPS + step


@lru_cache(maxsize=2 * STEPS)
def lighting(steps: int) -> bytes:
    return _table(lambda ink: shade(ink, steps))


@lru_cache(maxsize=32)
def wash(ramp: str, steps: int = 0) -> bytes:
    """Moves everything on to one ramp."""
    return _table(lambda ink: shade(INKS[f"{ramp}{ink % STEPS}"], steps))


@lru_cache(maxsize=32)
def dye(ramp: str, to: str) -> bytes:
    """Moves one ramp on to another."""
    start = INKS[f"{ramp}0"]
    return _table(lambda ink: INKS[f"{to}{ink % STEPS}"] if toned(ink, 0) == start else ink)


@lru_cache(maxsize=32)
def mist(haze: Ink) -> bytes:
    """Flattens everything to a few tones of the haze that it is seen through."""
    return _table(lambda ink: shade(haze, (-3, -2, -2, -1, -1, 0, 1, 2, 3, 3)[ink % STEPS]))


def _table(change: Callable[[Ink], Ink]) -> bytes:
    """A look-up table that leaves flames, lamps and eyes burning."""
    return bytes(
        ink if ink in _LIGHTS or ink >= len(_COLOURS) else change(ink) for ink in range(256)
    )
