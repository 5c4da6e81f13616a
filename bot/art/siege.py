"""Draws a front (one side of the village): its gate, its wall and the Maw (the monster)."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil, sqrt
from typing import NamedTuple

from PIL import Image

from bot.art.canvas import Canvas, Sprite, soft_oval, tiled
from bot.art.landscape import Sky, distant_maw, maw_sprite
from bot.art.palette import CLEAR, Ink, lighting, monochrome, nearest_ink, shade
from bot.art.sprites import name_or_fallback, outlined, sprite
from game.core import Game
from game.state import siege
from game.units import HP

COLUMN_WIDTH = 8
_MAX_COLUMN_HEIGHT = 40
_FAR_WALK_FRACTION = 0.35  # With more than this share of its walk left, the Maw is far off.
# Pixels outwards and upwards from the top outer corner of the column that is being chewed.
_CRUMB_OFFSETS = ((-3, 5), (2, 9), (-1, 13), (6, 4), (4, 15), (-6, 10))


class Column(NamedTuple):
    """One upright slice of the wall."""

    material: str
    colour: Ink
    height: int  # In pixels.


class FrontLayout(NamedTuple):
    """Where a front is drawn. A west front is the mirror image of an east one."""

    gate_x: int
    ground: int  # The y of the ground.
    max_columns: int  # The most that there is space to draw.
    max_maw_distance: int  # Pixels from the gate to the Maw as it starts its walk to the village.
    west: bool = False

    def stamp(self, canvas: Canvas, shape: Sprite, out: int, up: int = 0) -> None:
        """Draw a sprite `out` pixels beyond the gate and `up` pixels above the ground."""
        x = self.gate_x - out - shape.width if self.west else self.gate_x + out
        canvas.stamp(shape, x, self.ground - up - shape.height)


class FrontScene(NamedTuple):
    """What is visible of a front. It is used as a cache key, so it omits invisible detail."""

    layout: FrontLayout
    columns: tuple[Column, ...]  # From the gate outwards.
    maw_distance: int  # Pixels from the gate to the Maw's snout. Negative once it has broken in.
    maw_is_far: bool
    maw_is_chewing: bool
    gate_stands: bool
    gate_burns: bool  # Whether the gate is damaged and has no wall in front of it.
    maw_skin_ramp: str  # The name of the Maw's range of colours, or empty for its usual one.
    maw_is_shrunk: bool  # Whether an omen's answer has lately set its growth back.


def front_scene(
    game: Game, layout: FrontLayout, front: siege.Front, maw_skin_ramp: str, *, maw_is_shrunk: bool
) -> FrontScene:
    columns = tuple(
        Column(material, nearest_ink(game.content.materials[material].colour), height)
        for material, height in _wall_columns(front.layers, layout.max_columns)
    )
    wall_width = len(columns) * COLUMN_WIDTH
    walk_left = min(1, front.walk_seconds / max(1, game.rules.maw.first_walk_seconds))  # 0 to 1.
    if walk_left > 0:
        maw_distance = max(wall_width + 4, round(layout.max_maw_distance * (0.4 + 0.6 * walk_left)))
    else:
        maw_distance = wall_width - 6 if front.gate_hp > 0 else -22
    return FrontScene(
        layout,
        columns,
        maw_distance,
        maw_is_far=walk_left > _FAR_WALK_FRACTION,
        maw_is_chewing=walk_left == 0,
        gate_stands=front.gate_hp > 0,
        gate_burns=front.gate_hp < game.rules.walls.gate_hp * HP and not columns,
        maw_skin_ramp=maw_skin_ramp,
        maw_is_shrunk=maw_is_shrunk,
    )


def draw_behind_trees(canvas: Canvas, front: FrontScene, sky: Sky) -> None:
    """Draw what goes behind the trees: dark sky round the Maw, and the Maw if it is far off."""
    layout, out = front.layout, front.maw_distance
    x = layout.gate_x - out - 140 if layout.west else layout.gate_x + out - 20
    gloom = monochrome("blood" if sky.daylight else "hide", -1)  # Red in dim light, else purple.
    canvas.relight(soft_oval(160, 150), x, layout.ground - 112, gloom)
    if front.maw_is_far:
        layout.stamp(canvas, distant_maw(sky, layout.west), out, -4)


def draw_siege(canvas: Canvas, front: FrontScene, daylight: int) -> None:
    """Draw the Maw if it is near, then the wall and the gate. `daylight` darkens if negative."""
    layout = front.layout
    if not front.maw_is_far:
        draw_maw = _shrunk_maw if front.maw_is_shrunk else maw_sprite
        layout.stamp(canvas, draw_maw(layout.west, front.maw_skin_ramp), front.maw_distance, -3)
    for index, (material, colour, height) in enumerate(front.columns):
        bitten = front.maw_is_chewing and index == len(front.columns) - 1
        shape = column(material, shade(colour, daylight), height, bitten, layout.west)
        layout.stamp(canvas, shape, index * COLUMN_WIDTH - 1, -1)
        if bitten:
            for out, up in _CRUMB_OFFSETS:
                layout.stamp(canvas, _crumb(colour), (index + 1) * COLUMN_WIDTH + out, height + up)
    layout.stamp(canvas, gate_sprite(front.gate_stands, daylight), -11, -1)
    if front.gate_burns:
        layout.stamp(canvas, sprite("scenery", "flame"), -9, 10)


@lru_cache(maxsize=4)
def _shrunk_maw(west: bool, skin_ramp: str) -> Sprite:
    """Return the Maw at two thirds of its size. Its back is repeated, to run off the picture."""
    full = maw_sprite(west=False, skin_ramp=skin_ramp)
    size = full.width * 2 // 3, full.height * 2 // 3
    small = Sprite(full.image.resize(size, Image.Resampling.NEAREST))
    canvas = Canvas(full.width, small.height)
    canvas.stamp(small, 0, 0)
    canvas.stamp(small.mirrored(), small.width, 0)
    return canvas.to_sprite().mirrored() if west else canvas.to_sprite()


def _wall_columns(layers: Sequence[siege.Layer], max_columns: int) -> list[tuple[str, int]]:
    """Reduce a wall's layers to a few columns: (material, pixel height), from the gate outwards.

    The last column always has the material of the outermost layer, which the Maw is eating.
    """
    if not layers:
        return []
    slices = [(layer.material, layer.hp / layer.block_hp) for layer in reversed(layers)]
    materials, blocks = zip(*slices, strict=True)
    ends = list(accumulate(blocks))
    count = min(max_columns, max(len(set(materials)), ceil(sqrt(ends[-1]) / 3)))
    if count != len(layers):  # Cut the wall into equal slices, and sample the middle of each.
        size = ends[-1] / count
        slices = [(materials[bisect_left(ends, size * (n + 0.5))], size) for n in range(count - 1)]
        slices.append((materials[-1], min(size, blocks[-1])))
    return [
        (material, min(_MAX_COLUMN_HEIGHT - 2 * index, 8 + 4 * round(sqrt(block_count) * 0.8)))
        for index, (material, block_count) in enumerate(slices)
    ]


@lru_cache(maxsize=256)
def column(material: str, colour: Ink, height: int, bitten: bool, west: bool) -> Sprite:
    pattern = sprite("tiles", name_or_fallback("tiles", f"wall_{material}", "wall"), colour)
    canvas = Canvas(COLUMN_WIDTH, height)
    canvas.paste(tiled(pattern.image, COLUMN_WIDTH, height))
    canvas.fill(0, 0, COLUMN_WIDTH, 1, shade(colour, 2))
    canvas.fill(3, 0, 2, 2, CLEAR)  # The notch of the battlement.
    if bitten:
        for y, depth in enumerate((6, 6, 5, 3, 4, 2, 1, 3, 2, 1)[: height - 2]):  # A jagged bite.
            canvas.fill(COLUMN_WIDTH - depth, y, depth, 1, CLEAR)
    shape = canvas.to_sprite().outlined()
    return shape.mirrored() if west else shape


@lru_cache(maxsize=16)
def _crumb(colour: Ink) -> Sprite:
    return Sprite.from_inks((2, 2), bytes((shade(colour, 2), colour, colour, shade(colour, -1))))


@lru_cache(maxsize=8)
def gate_sprite(is_standing: bool, daylight: int) -> Sprite:
    gate = outlined("scenery", "gate" if is_standing else "broken_gate")
    return gate.recoloured(lighting(daylight))
