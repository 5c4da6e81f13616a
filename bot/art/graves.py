"""The graveyard: each digger of the line as they looked, beside their stone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from PIL import Image

from bot.art.canvas import Canvas, fade, halo
from bot.art.figure import Look, figure
from bot.art.font import WHITE, label, shortened, text
from bot.art.palette import INKS, lighting
from bot.art.siege import looming
from bot.art.sky import NIGHT, WIDTH, backdrop, treeline
from bot.art.sprites import outlined, sprite

_PER_ROW = 3
_PLOT_WIDTH, _PLOT_HEIGHT = 84, 60
_HORIZON = 72


@dataclass(frozen=True, slots=True)
class Grave:
    name: str
    generation: int
    look: Look | None  # None where no tally was kept.
    living: bool


def draw(graves: Sequence[Grave]) -> Canvas:
    rows = [graves[start : start + _PER_ROW] for start in range(0, len(graves), _PER_ROW)]
    yard = _yard(max(1, len(rows)))
    canvas = Canvas(*yard.size)
    canvas.cover(yard)
    for number, row in enumerate(rows):
        first = (WIDTH - _PLOT_WIDTH * (len(row) - 1)) // 2
        for place, grave in enumerate(row):
            ground = _HORIZON + 38 + number * _PLOT_HEIGHT
            _draw_plot(canvas, grave, first + place * _PLOT_WIDTH, ground)
    return canvas


def _draw_plot(canvas: Canvas, grave: Grave, middle: int, ground: int) -> None:
    canvas.relight(halo(78, 20), middle - 39, ground - 11, lighting(2 if grave.living else 1))
    if grave.living:
        canvas.stand(outlined("scenery", "lamp_post"), middle - 22, ground)
    else:
        stone = middle - 15 if grave.look else middle
        canvas.stand(outlined("scenery", "headstone"), stone, ground)
        canvas.stand(text(str(grave.generation), INKS["stone8"]), stone, ground - 7)
        canvas.stand(text(str(grave.generation), INKS["stone1"]), stone, ground - 8)
        if grave.look:
            canvas.stand(outlined("scenery", "candle"), stone - 13, ground + 2)
    if grave.look:
        canvas.stand(figure(grave.look), middle + (0 if grave.living else 14), ground + 1)
    name = label(shortened(grave.name, _PLOT_WIDTH - 6), INKS["gold7"] if grave.living else WHITE)
    canvas.stand(name, middle, ground + 15)


@lru_cache(maxsize=4)
def _yard(rows: int) -> Image.Image:
    height = _HORIZON + rows * _PLOT_HEIGHT
    canvas = Canvas(WIDTH, height)
    canvas.cover(backdrop(NIGHT, _HORIZON))
    canvas.stamp(looming(NIGHT), 164, 2)
    canvas.stand(treeline(NIGHT), WIDTH // 2, _HORIZON)
    canvas.fill(0, _HORIZON, WIDTH, height, INKS["pine2"])
    canvas.spray(
        fade(WIDTH, 14).transpose(Image.Transpose.FLIP_TOP_BOTTOM), 0, _HORIZON, INKS["pine1"]
    )
    canvas.stand(sprite("scenery", "dead_tree", INKS["slate0"]).enlarged(2), 30, _HORIZON + 2)
    for x in range(0, WIDTH, 16):
        canvas.stamp(sprite("scenery", "railing"), x, _HORIZON - 12)
    scatter = Random(1)
    for _ in range(30 * rows):
        tuft = sprite("scenery", "tuft", INKS["pine3"])
        canvas.stamp(tuft, scatter.randrange(WIDTH), scatter.randrange(_HORIZON + 6, height))
    return canvas.image
