"""The graveyard: each digger of the line as they looked, beside their stone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from PIL import Image

from bot.art.canvas import WIDTH, Canvas, Sprite, halo
from bot.art.figure import Look, figure, ghost
from bot.art.font import WHITE, label, shortened, text
from bot.art.outskirts import outskirts, scatter_tufts
from bot.art.palette import INKS, lighting
from bot.art.sky import NIGHT
from bot.art.sprites import outlined, sprite

_PER_ROW = 3
_PLOT_WIDTH, _PLOT_HEIGHT = 62, 44
_CAPTION = 25
_HORIZON = 70
_CROSSES_IN_A_ROW, _MOST_CROSSES, _CROSS_PITCH = 35, 175, 7


@dataclass(frozen=True, slots=True)
class Grave:
    name: str
    generation: int
    epitaph: str
    look: Look | None  # None where no tally was kept.
    living: bool
    is_retired: bool = False  # Or safe behind the door.


def draw(graves: Sequence[Grave], dead: int = 0) -> Canvas:
    """A short line has the room to be drawn close up. Each of the village's `dead` has a cross."""
    crosses = _crosses(min(dead, _MOST_CROSSES))
    zoom = 2 if len(graves) < _PER_ROW else 1
    rows = [graves[start : start + _PER_ROW] for start in range(0, len(graves), _PER_ROW)]
    pitch, top = _PLOT_HEIGHT * zoom + _CAPTION, _HORIZON + 12 - 14 * zoom
    top += crosses.height + 8 * zoom if dead else 0
    yard = _yard(top + max(1, len(rows)) * pitch + 3)
    canvas = Canvas(*yard.size)
    canvas.cover(yard)
    canvas.stamp(crosses, 0, _HORIZON + 1)
    room = (WIDTH - 4) // (_PER_ROW + 1 - zoom)
    for number, row in enumerate(rows):
        ground = top + (number + 1) * pitch - _CAPTION
        for place, grave in enumerate(row):
            middle = (WIDTH + room * (2 * place + 1 - len(row))) // 2
            pool = halo(78 * zoom, 18 * zoom)
            light = lighting(2 if grave.living or grave.is_retired else 1)
            canvas.relight(pool, middle - pool.width // 2, ground - 12 * zoom, light)
            canvas.stand(_plot(grave).enlarged(zoom), middle, ground)
            ink = INKS["gold7"] if grave.living else WHITE
            canvas.stand(label(shortened(grave.name, room - 4), ink), middle, ground + 13)
            canvas.stand(label(grave.epitaph, INKS["pine8"]), middle, ground + 24)
    return canvas


def _plot(grave: Grave) -> Sprite:
    canvas, middle = Canvas(_PLOT_WIDTH, _PLOT_HEIGHT), _PLOT_WIDTH // 2
    ground = _PLOT_HEIGHT - 1
    if grave.living:
        canvas.stand(outlined("scenery", "lamp_post"), middle - 21, ground)
    elif grave.is_retired:
        canvas.stand(outlined("scenery", "bench"), middle - 15, ground)
    else:
        stone = middle - 15 if grave.look else middle
        canvas.stand(outlined("scenery", "headstone"), stone, ground)
        for ink, above in (("stone8", 6), ("stone1", 7)):
            canvas.stand(text(str(grave.generation), INKS[ink]), stone, ground - above)
        canvas.stand(outlined("scenery", "candle"), stone - 12, ground + 1)
    if grave.look and grave.living:
        canvas.stand(figure(grave.look), middle, ground)
    elif grave.look and grave.is_retired:
        canvas.stand(figure(grave.look), middle + 14, ground)
    elif grave.look:
        canvas.stand(ghost(grave.look), middle + 14, ground - 1)
    return canvas.sprite()


@lru_cache(maxsize=2)
def _crosses(count: int) -> Sprite:
    """In rows, each filled from the middle."""
    canvas = Canvas(WIDTH, (count - 1) // _CROSSES_IN_A_ROW * _CROSS_PITCH + 9)
    scatter, cross = Random(3), outlined("scenery", "cross").recoloured(lighting(-2))
    for number in range(count):
        row, place = divmod(number, _CROSSES_IN_A_ROW)
        aside = (place + 1) // 2 * (-1) ** place * _CROSS_PITCH + row % 2 * 3
        ground = (row + 1) * _CROSS_PITCH + scatter.randrange(2)
        canvas.stand(cross, WIDTH // 2 + aside, ground)
    return canvas.sprite()


@lru_cache(maxsize=2)
def _yard(height: int) -> Image.Image:
    canvas = outskirts(NIGHT, height, horizon=_HORIZON, maw_x=164)
    canvas.stand(sprite("scenery", "dead_tree", INKS["slate0"]).enlarged(2), 30, _HORIZON + 2)
    railing = sprite("scenery", "railing")
    for x in range(0, WIDTH, railing.width):
        canvas.stamp(railing, x, _HORIZON - 12)
    scatter_tufts(canvas, Random(1), height // 3, _HORIZON)
    return canvas.image
