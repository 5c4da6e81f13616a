"""The bottom of the cross-section: the mine, with its gauge, doors, relics and refuge."""

from typing import NamedTuple

from bot.art import underground
from bot.art.canvas import WIDTH, Canvas
from bot.art.figure import Look, portrait
from bot.art.font import chip
from bot.art.palette import BLACK, INKS, Ink, toned
from bot.art.refuge import Shelter, inset
from bot.art.sprites import outlined, sprite
from bot.art.tiles import TILE
from bot.art.underground import HEIGHT, Mine, draw_digger, draw_mine
from game.grid import DEPTH, SHAFT_X, STRATUM_ROWS

_GAUGE_X = underground.WIDTH
_GAUGE_WIDTH, _GAUGE_TOP, _GAUGE_LENGTH = WIDTH - _GAUGE_X, 32, 84


class Door(NamedTuple):
    depth: int
    is_open: bool


class Depths(NamedTuple):
    mine: Mine
    digger: tuple[int, int] | None  # None on the surface.
    look: Look
    alive: bool
    deepest: int
    doors: tuple[Door, ...]  # Only those that the shaft has reached.
    relics: tuple[tuple[str, Ink], ...]  # Each one's shape and colour.
    shelter: Shelter | None

    @property
    def level(self) -> int:
        return self.digger[1] if self.digger else 0


def draw(depths: Depths) -> Canvas:
    canvas, mine = Canvas(WIDTH, HEIGHT), depths.mine
    draw_mine(canvas, mine)
    if depths.alive and depths.digger:
        draw_digger(canvas, mine.window, depths.look, *depths.digger)
    _draw_gauge(canvas, depths)
    for door in depths.doors:
        _draw_door(canvas, mine, door)
    for place, (shape, colour) in enumerate(reversed(depths.relics), 1):
        x, icon = _GAUGE_X - 17 * place, outlined("icons", shape, colour)
        canvas.frame(x, HEIGHT - 20, 18, 18, BLACK, INKS["slate2"])
        canvas.stand(icon, x + 9, HEIGHT - 11 + icon.height // 2)
    if depths.shelter:
        canvas.stand(inset(depths.shelter), _GAUGE_X - 38, HEIGHT - 21)
    if mine.window.is_torn:
        canvas.stamp(underground.tear(), 0, -1)
    canvas.stamp(chip(f"{depths.level} m · {mine.stratum_at(depths.level).name}"), 3, HEIGHT - 16)
    return canvas


def _draw_gauge(canvas: Canvas, depths: Depths) -> None:
    """The digger's face over the strata, of which those not yet reached are dark."""
    x, top, strata = _GAUGE_X, _GAUGE_TOP, depths.mine.strata
    canvas.frame(x, -1, _GAUGE_WIDTH + 1, HEIGHT + 2, BLACK, INKS["slate1"])
    canvas.fill(x + 1, 0, _GAUGE_WIDTH, 27, INKS["slate4"])
    canvas.stamp(portrait(depths.look), x + 2, 2)
    canvas.fill(x, 27, _GAUGE_WIDTH, 1, BLACK)
    band = _GAUGE_LENGTH // len(strata)
    length = band * len(strata)
    reached = depths.deepest // STRATUM_ROWS
    canvas.fill(x + 10, top - 1, 13, length + 2, BLACK)
    for number, stratum in enumerate(strata):
        ink = toned(stratum.colour, 5 if number <= reached else 2)
        canvas.fill(x + 11, top + number * band, 11, band - 1, ink)
    canvas.fill(x + 15, top, 3, depths.deepest * length // DEPTH, BLACK)
    level = top + depths.level * length // DEPTH
    canvas.stamp(sprite("scenery", "pointer"), x + 3, level - 3)


def _draw_door(canvas: Canvas, mine: Mine, door: Door) -> None:
    """Beside the shaft, and on the gauge."""
    column, row = SHAFT_X - 2 - mine.window.left, door.depth - mine.window.top
    if 1 <= column < underground.COLUMNS - 1 and 1 <= row < underground.ROWS:
        leaf = outlined("relics", "open_door" if door.is_open else "sealed_door")
        canvas.stand(leaf, column * TILE + TILE // 2, (row + 1) * TILE)
    level = _GAUGE_TOP + door.depth * _GAUGE_LENGTH // DEPTH
    canvas.frame(_GAUGE_X + 19, level, 5, 6, BLACK, INKS["slate3" if door.is_open else "gold8"])
