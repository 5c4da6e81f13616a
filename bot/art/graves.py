"""Draws the graveyard picture: each digger (player character) of a run, by a headstone if dead."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from PIL import Image

from bot.art.canvas import WIDTH, Canvas, Sprite, soft_oval
from bot.art.font import WHITE, label, shortened, text
from bot.art.landscape import NIGHT, forest_edge, scatter_tufts
from bot.art.palette import INKS, lighting
from bot.art.sprites import Appearance, digger_sprite, ghost_sprite, outlined, sprite

_GRAVES_PER_ROW = 3
_PLOT_WIDTH, _PLOT_HEIGHT = 62, 44  # The pixels for one digger and their headstone.
_CAPTION_HEIGHT = 25
_HORIZON_Y = 70
_CROSSES_PER_ROW, _MAX_CROSSES, _CROSS_SPACING = 35, 175, 7


@dataclass(frozen=True, slots=True)
class Grave:
    name: str
    generation: int
    epitaph: str  # The line under the name, such as "12 days".
    appearance: Appearance | None  # None for an ancestor from an old save, which did not record it.
    is_digging: bool  # Neither dead nor retired.
    is_retired: bool = False  # Stopped digging alive: retired, or safe in the sealed refuge.


def draw(graves: Sequence[Grave], dead_villagers: int) -> Canvas:
    """Draw the graves in rows, below crosses for the dead villagers."""
    crosses = _crosses(min(dead_villagers, _MAX_CROSSES))
    zoom = 2 if len(graves) < _GRAVES_PER_ROW else 1
    rows = [graves[n : n + _GRAVES_PER_ROW] for n in range(0, len(graves), _GRAVES_PER_ROW)]
    row_height, top = _PLOT_HEIGHT * zoom + _CAPTION_HEIGHT, _HORIZON_Y + 12 - 14 * zoom
    top += crosses.height + 8 * zoom if dead_villagers else 0
    background = _background(top + max(1, len(rows)) * row_height + 3)
    canvas = Canvas(*background.size)
    canvas.paste(background)
    canvas.stamp(crosses, 0, _HORIZON_Y + 1)
    cell_width = (WIDTH - 4) // (_GRAVES_PER_ROW + 1 - zoom)
    for row_index, row in enumerate(rows):
        ground = top + (row_index + 1) * row_height - _CAPTION_HEIGHT
        for column, grave in enumerate(row):
            centre_x = (WIDTH + cell_width * (2 * column + 1 - len(row))) // 2
            glow = soft_oval(78 * zoom, 18 * zoom)
            light = lighting(2 if grave.is_digging or grave.is_retired else 1)
            canvas.relight(glow, centre_x - glow.width // 2, ground - 12 * zoom, light)
            canvas.stand(_plot_sprite(grave).enlarged(zoom), centre_x, ground)
            ink = INKS["gold7"] if grave.is_digging else WHITE
            canvas.stand(label(shortened(grave.name, cell_width - 4), ink), centre_x, ground + 13)
            canvas.stand(label(grave.epitaph, INKS["pine8"]), centre_x, ground + 24)
    return canvas


def _plot_sprite(grave: Grave) -> Sprite:
    canvas, centre_x = Canvas(_PLOT_WIDTH, _PLOT_HEIGHT), _PLOT_WIDTH // 2
    ground = _PLOT_HEIGHT - 1
    if grave.is_digging:
        canvas.stand(outlined("scenery", "lamp_post"), centre_x - 21, ground)
    elif grave.is_retired:
        canvas.stand(outlined("scenery", "bench"), centre_x - 15, ground)
    else:
        stone_x = centre_x - 15 if grave.appearance else centre_x
        canvas.stand(outlined("scenery", "headstone"), stone_x, ground)
        for ink, above in (("stone8", 6), ("stone1", 7)):  # Engrave the generation number.
            canvas.stand(text(str(grave.generation), INKS[ink]), stone_x, ground - above)
        canvas.stand(outlined("scenery", "candle"), stone_x - 12, ground + 1)
    if grave.appearance and grave.is_digging:
        canvas.stand(digger_sprite(grave.appearance), centre_x, ground)
    elif grave.appearance and grave.is_retired:
        canvas.stand(digger_sprite(grave.appearance), centre_x + 14, ground)
    elif grave.appearance:
        canvas.stand(ghost_sprite(grave.appearance), centre_x + 14, ground - 1)
    return canvas.to_sprite()


@lru_cache(maxsize=2)
def _crosses(count: int) -> Sprite:
    """Return rows of crosses, each row filled from the centre outwards."""
    canvas = Canvas(WIDTH, (count - 1) // _CROSSES_PER_ROW * _CROSS_SPACING + 9)
    rng, cross = Random(3), outlined("scenery", "cross").recoloured(lighting(-2))
    for number in range(count):
        row, column = divmod(number, _CROSSES_PER_ROW)
        offset_x = (column + 1) // 2 * (-1) ** column * _CROSS_SPACING + row % 2 * 3
        ground = (row + 1) * _CROSS_SPACING + rng.randrange(2)
        canvas.stand(cross, WIDTH // 2 + offset_x, ground)
    return canvas.to_sprite()


@lru_cache(maxsize=2)
def _background(height: int) -> Image.Image:
    canvas = forest_edge(NIGHT, height, ground=_HORIZON_Y, maw_x=164)
    canvas.stand(sprite("scenery", "dead_tree", INKS["slate0"]).enlarged(2), 30, _HORIZON_Y + 2)
    canvas.stamp(sprite("scenery", "railing").repeated(WIDTH), 0, _HORIZON_Y - 12)
    scatter_tufts(canvas, Random(1), height // 3, _HORIZON_Y)
    return canvas.image
