"""A front: the gate, the walls before it and the Maw."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from math import ceil, sqrt

from bot.art.canvas import Canvas, Sprite, halo, tiled
from bot.art.palette import CLEAR, INKS, Ink, dye, lighting, mist, shade, toned, wash
from bot.art.sky import Sky
from bot.art.sprites import outlined, own_or, sprite

_COLUMN = 8
_TALLEST = 40
_FAR = 0.35  # Of its walk: further off than this, the Maw is a shape behind the trees.
_CRUMBS = ((-3, 5), (2, 9), (-1, 13), (6, 4), (4, 15), (-6, 10))


@dataclass(frozen=True, slots=True)
class Layer:
    material: str
    colour: Ink
    blocks: float  # What is left of it.


@dataclass(frozen=True, slots=True)
class Front:
    walk_left: float  # From 1, as far off as it gets, to 0.
    layers: tuple[Layer, ...]  # Outermost first.
    gate: float  # From 1, whole, to 0.
    hide: str = ""  # The ramp that a mood turns the Maw's hide.


@dataclass(frozen=True, slots=True)
class Field:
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


def draw_distance(canvas: Canvas, field: Field, front: Front, sky: Sky) -> None:
    """What belongs behind the trees: the gloom that the Maw brings, and the Maw if far off."""
    out = _snout(field, front)
    x = field.gate_x - out - 140 if field.west else field.gate_x + out - 20
    canvas.relight(
        halo(160, 150), x, field.ground - 112, wash("blood" if sky.daylight else "hide", -1)
    )
    if front.walk_left > _FAR:
        field.stamp(canvas, looming(sky, field.west), out, -4)


def draw_siege(canvas: Canvas, field: Field, front: Front, daylight: int) -> None:
    if front.walk_left <= _FAR:
        field.stamp(canvas, maw(field.west, front.hide), _snout(field, front), -3)
    columns = _columns(field, front)
    chewing = front.walk_left == 0
    for number, (layer, height) in enumerate(columns):
        bitten = chewing and number == len(columns) - 1
        shape = column(layer.material, shade(layer.colour, daylight), height, bitten, field.west)
        field.stamp(canvas, shape, number * _COLUMN - 1, -1)
        if bitten:
            for out, up in _CRUMBS:
                field.stamp(canvas, _crumb(layer.colour), (number + 1) * _COLUMN + out, height + up)
    field.stamp(canvas, gate_sprite(front.gate > 0, daylight), -11, -1)
    if front.gate < 1 and not columns:
        field.stamp(canvas, sprite("scenery", "flame"), -9, 10)


@lru_cache(maxsize=32)
def maw(west: bool = False, hide: str = "") -> Sprite:
    beast = sprite("maw", "maw")
    if hide:
        beast = beast.recoloured(dye("hide", hide))
    return beast.mirrored() if west else beast


@lru_cache(maxsize=32)
def looming(sky: Sky, west: bool = False) -> Sprite:
    """The Maw through mist: a shadow with teeth, and its lights."""
    return maw(west).recoloured(mist(toned(INKS[sky.land], 3)))


def _snout(field: Field, front: Front) -> int:
    wall = _column_count(field, front) * _COLUMN
    if front.walk_left > 0:
        return max(wall + 4, round(field.stride * (0.4 + 0.6 * front.walk_left)))
    return wall - 6 if front.gate > 0 else -22


def _column_count(field: Field, front: Front) -> int:
    blocks = sum(layer.blocks for layer in front.layers)
    materials = len({layer.material for layer in front.layers})
    return min(field.columns, max(materials, ceil(sqrt(blocks) / 3)))


def _columns(field: Field, front: Front) -> list[tuple[Layer, int]]:
    """From the gate outwards, with heights. The last is always the layer that the Maw meets."""
    count = _column_count(field, front)
    layers = front.layers[::-1]
    if count == len(layers):
        shown = [(layer, layer.blocks) for layer in layers]
    else:
        ends = list(accumulate(layer.blocks for layer in layers))
        share = ends[-1] / count
        reached = (sum(end < share * (n + 0.5) for end in ends) for n in range(count - 1))
        shown = [(layers[at], share) for at in reached]
        shown.append((layers[-1], min(share, layers[-1].blocks)))
    return [
        (layer, min(_TALLEST - 2 * number, 8 + 4 * round(sqrt(blocks) * 0.8)))
        for number, (layer, blocks) in enumerate(shown)
    ]


@lru_cache(maxsize=512)
def column(material: str, colour: Ink, height: int, bitten: bool, west: bool) -> Sprite:
    course = sprite("tiles", own_or("tiles", f"wall_{material}", "wall"), colour)
    canvas = Canvas(_COLUMN, height)
    canvas.cover(tiled(course.image, _COLUMN, height))
    canvas.fill(0, 0, _COLUMN, 1, shade(colour, 2))
    canvas.fill(3, 0, 2, 2, CLEAR)
    if bitten:
        for y, depth in enumerate((6, 6, 5, 3, 4, 2, 1, 3, 2, 1)[: height - 2]):
            canvas.fill(_COLUMN - depth, y, depth, 1, CLEAR)
    shape = canvas.sprite().outlined()
    return shape.mirrored() if west else shape


@lru_cache(maxsize=32)
def _crumb(colour: Ink) -> Sprite:
    return Sprite((2, 2), bytes((shade(colour, 2), colour, colour, shade(colour, -1))))


@lru_cache(maxsize=8)
def gate_sprite(standing: bool, daylight: int) -> Sprite:
    return outlined("scenery", "gate" if standing else "broken_gate").recoloured(lighting(daylight))
