"""A front: the gate, the walls before it and the Maw."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil, sqrt
from typing import NamedTuple

from bot.art.canvas import Canvas, Sprite, halo, tiled
from bot.art.palette import CLEAR, INKS, Ink, dye, lighting, mist, shade, toned, wash
from bot.art.sky import Sky
from bot.art.sprites import outlined, own_or, sprite

COLUMN_WIDTH = 8
_TALLEST = 40
_FAR = 0.35  # Of its walk: further off than this, the Maw is a shape behind the trees.
_CRUMBS = ((-3, 5), (2, 9), (-1, 13), (6, 4), (4, 15), (-6, 10))

Layer = tuple[str, float]
"""Its material, and the blocks that are left of it."""


class Column(NamedTuple):
    material: str
    colour: Ink
    height: int


class Field(NamedTuple):
    """Where a front is drawn. A west front is the mirror image of an east one."""

    gate_x: int
    ground: int
    columns: int
    stride: int  # How far back the Maw stands when it has its whole walk to go.
    west: bool = False

    def stamp(self, canvas: Canvas, shape: Sprite, out: int, up: int = 0) -> None:
        """Stand a sprite `out` pixels beyond the gate."""
        x = self.gate_x - out - shape.width if self.west else self.gate_x + out
        canvas.stamp(shape, x, self.ground - up - shape.height)


class Front(NamedTuple):
    """Only what shows, which stays the same through many bites and steps."""

    field: Field
    columns: tuple[Column, ...]  # From the gate outwards.
    snout: int  # How far beyond the gate.
    is_far: bool
    is_chewing: bool
    is_standing: bool
    is_burning: bool
    hide: str  # The ramp that a mood turns the Maw's hide.

    @classmethod
    def of(
        cls,
        field: Field,
        layers: Sequence[Layer],
        colour_of: Callable[[str], Ink],
        walk_left: float,
        gate: float,
        hide: str,
    ) -> "Front":
        """The outermost layer is first. The walk and the gate each run from 1 down to 0."""
        columns = tuple(
            Column(kind, colour_of(kind), height) for kind, height in _columns(field, layers)
        )
        wall = len(columns) * COLUMN_WIDTH
        if walk_left > 0:
            snout = max(wall + 4, round(field.stride * (0.4 + 0.6 * walk_left)))
        else:
            snout = wall - 6 if gate > 0 else -22
        return cls(
            field,
            columns,
            snout,
            is_far=walk_left > _FAR,
            is_chewing=walk_left == 0,
            is_standing=gate > 0,
            is_burning=gate < 1 and not columns,
            hide=hide,
        )


def draw_distance(canvas: Canvas, front: Front, sky: Sky) -> None:
    """What belongs behind the trees: the gloom that the Maw brings, and the Maw if far off."""
    field, out = front.field, front.snout
    x = field.gate_x - out - 140 if field.west else field.gate_x + out - 20
    canvas.relight(
        halo(160, 150), x, field.ground - 112, wash("blood" if sky.daylight else "hide", -1)
    )
    if front.is_far:
        field.stamp(canvas, looming(sky, field.west), out, -4)


def draw_siege(canvas: Canvas, front: Front, daylight: int) -> None:
    field = front.field
    if not front.is_far:
        field.stamp(canvas, maw(field.west, front.hide), front.snout, -3)
    for number, (material, colour, height) in enumerate(front.columns):
        bitten = front.is_chewing and number == len(front.columns) - 1
        shape = column(material, shade(colour, daylight), height, bitten, field.west)
        field.stamp(canvas, shape, number * COLUMN_WIDTH - 1, -1)
        if bitten:
            for out, up in _CRUMBS:
                field.stamp(canvas, _crumb(colour), (number + 1) * COLUMN_WIDTH + out, height + up)
    field.stamp(canvas, gate_sprite(front.is_standing, daylight), -11, -1)
    if front.is_burning:
        field.stamp(canvas, sprite("scenery", "flame"), -9, 10)


def maw(west: bool = False, hide: str = "") -> Sprite:
    beast = _facing(west)
    return beast.recoloured(dye("hide", hide)) if hide else beast


def looming(sky: Sky, west: bool = False) -> Sprite:
    """The Maw through mist: a shadow with teeth, and its lights."""
    return maw(west).recoloured(mist(toned(INKS[sky.land], 3)))


@lru_cache(maxsize=2)
def _facing(west: bool) -> Sprite:
    beast = sprite("maw", "maw")
    return beast.mirrored() if west else beast


def _columns(field: Field, layers: Sequence[Layer]) -> list[tuple[str, int]]:
    """Materials and heights from the gate outwards. The last is always what the Maw meets."""
    if not layers:
        return []
    shown = layers[::-1]
    materials, blocks = zip(*shown, strict=True)
    ends = list(accumulate(blocks))
    count = min(field.columns, max(len(set(materials)), ceil(sqrt(ends[-1]) / 3)))
    if count != len(layers):
        share = ends[-1] / count
        shown = [(materials[bisect_left(ends, share * (n + 0.5))], share) for n in range(count - 1)]
        shown.append((materials[-1], min(share, blocks[-1])))
    return [
        (material, min(_TALLEST - 2 * number, 8 + 4 * round(sqrt(part) * 0.8)))
        for number, (material, part) in enumerate(shown)
    ]


@lru_cache(maxsize=256)
def column(material: str, colour: Ink, height: int, bitten: bool, west: bool) -> Sprite:
    course = sprite("tiles", own_or("tiles", f"wall_{material}", "wall"), colour)
    canvas = Canvas(COLUMN_WIDTH, height)
    canvas.cover(tiled(course.image, COLUMN_WIDTH, height))
    canvas.fill(0, 0, COLUMN_WIDTH, 1, shade(colour, 2))
    canvas.fill(3, 0, 2, 2, CLEAR)
    if bitten:
        for y, depth in enumerate((6, 6, 5, 3, 4, 2, 1, 3, 2, 1)[: height - 2]):
            canvas.fill(COLUMN_WIDTH - depth, y, depth, 1, CLEAR)
    shape = canvas.sprite().outlined()
    return shape.mirrored() if west else shape


@lru_cache(maxsize=16)
def _crumb(colour: Ink) -> Sprite:
    return Sprite.of((2, 2), bytes((shade(colour, 2), colour, colour, shade(colour, -1))))


@lru_cache(maxsize=8)
def gate_sprite(standing: bool, daylight: int) -> Sprite:
    return outlined("scenery", "gate" if standing else "broken_gate").recoloured(lighting(daylight))
