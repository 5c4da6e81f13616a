"""Draws the bottom half of the cross-section picture: the mine, with a depth gauge on its right.

Depths are in metres, and one metre is one row of tiles. A stratum is a layer of rock.
"""

from typing import NamedTuple

from bot.art import mine_window
from bot.art.canvas import WIDTH, Canvas
from bot.art.font import badge
from bot.art.mine_window import HEIGHT, MineTiles, draw_digger, draw_tiles
from bot.art.palette import BLACK, INKS, Ink, at_step
from bot.art.refuge import RefugeFill, refuge_inset
from bot.art.sprites import Appearance, outlined, portrait, sprite
from bot.art.tiles import TILE
from game.grid import DEPTH, SHAFT_X, STRATUM_ROWS

_GAUGE_X = mine_window.WIDTH
_GAUGE_WIDTH, _GAUGE_TOP, _GAUGE_HEIGHT = WIDTH - _GAUGE_X, 32, 84


class Door(NamedTuple):
    depth: int
    is_open: bool  # Whether the player has opened the sealed room behind it.


class MineScene(NamedTuple):
    mine: MineTiles
    digger_at: tuple[int, int] | None  # The digger's tile as (x, y), or None on the surface.
    appearance: Appearance
    alive: bool
    max_depth: int  # The deepest that the mine has reached.
    doors: tuple[Door, ...]  # The doors of the sealed rooms that the shaft has reached.
    relics: tuple[tuple[str, Ink], ...]  # The icon shape and colour of each relic (item) owned.
    refuge: RefugeFill | None  # How full the villagers' shelter is. None until it is begun.

    @property
    def digger_depth(self) -> int:
        return self.digger_at[1] if self.digger_at else 0


def draw(scene: MineScene) -> Canvas:
    canvas, mine = Canvas(WIDTH, HEIGHT), scene.mine
    draw_tiles(canvas, mine)
    if scene.alive and scene.digger_at:
        draw_digger(canvas, mine.window, scene.appearance, *scene.digger_at)
    _draw_gauge(canvas, scene)
    for door in scene.doors:
        _draw_door(canvas, mine, door)
    for slot, (shape, colour) in enumerate(reversed(scene.relics), 1):
        x, icon = _GAUGE_X - 17 * slot, outlined("icons", shape, colour)
        canvas.box(x, HEIGHT - 20, 18, 18, BLACK, INKS["slate2"])
        canvas.stand(icon, x + 9, HEIGHT - 11 + icon.height // 2)
    if scene.refuge:
        canvas.stand(refuge_inset(scene.refuge), _GAUGE_X - 38, HEIGHT - 21)
    if mine.window.has_gap:
        canvas.stamp(mine_window.gap_line(), 0, -1)
    stratum = mine.stratum_at(scene.digger_depth)
    canvas.stamp(badge(f"{scene.digger_depth} m · {stratum.name}"), 3, HEIGHT - 16)
    return canvas


def _draw_gauge(canvas: Canvas, scene: MineScene) -> None:
    """Draw the digger's portrait above a bar of all the strata. Unreached strata are darker."""
    x, top, strata = _GAUGE_X, _GAUGE_TOP, scene.mine.strata
    canvas.box(x, -1, _GAUGE_WIDTH + 1, HEIGHT + 2, BLACK, INKS["slate1"])
    canvas.fill(x + 1, 0, _GAUGE_WIDTH, 27, INKS["slate4"])
    canvas.stamp(portrait(scene.appearance), x + 2, 2)
    canvas.fill(x, 27, _GAUGE_WIDTH, 1, BLACK)
    band_height = _GAUGE_HEIGHT // len(strata)
    height = band_height * len(strata)
    last_reached = scene.max_depth // STRATUM_ROWS
    canvas.fill(x + 10, top - 1, 13, height + 2, BLACK)
    for index, stratum in enumerate(strata):
        ink = at_step(stratum.colour, 5 if index <= last_reached else 2)
        canvas.fill(x + 11, top + index * band_height, 11, band_height - 1, ink)
    canvas.fill(x + 15, top, 3, scene.max_depth * height // DEPTH, BLACK)  # The shaft.
    gauge_y = top + scene.digger_depth * height // DEPTH
    canvas.stamp(sprite("scenery", "pointer"), x + 3, gauge_y - 3)


def _draw_door(canvas: Canvas, mine: MineTiles, door: Door) -> None:
    """Draw a door beside the shaft if it is in view, and its marker on the gauge."""
    column, row = SHAFT_X - 2 - mine.window.left, door.depth - mine.window.top
    if 1 <= column < mine_window.COLUMNS - 1 and 1 <= row < mine_window.ROWS:
        door_sprite = outlined("scenery", "open_door" if door.is_open else "sealed_door")
        canvas.stand(door_sprite, column * TILE + TILE // 2, (row + 1) * TILE)
    gauge_y = _GAUGE_TOP + door.depth * _GAUGE_HEIGHT // DEPTH
    canvas.box(_GAUGE_X + 19, gauge_y, 5, 6, BLACK, INKS["slate3" if door.is_open else "gold8"])
