"""Draws the picture for a server's daily news post: players' diggers, round a campfire."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from PIL import Image

from bot.art.canvas import WIDTH, Canvas, Picture, soft_oval
from bot.art.font import WHITE, label, shortened
from bot.art.landscape import DUSK, forest_edge, scatter_tufts
from bot.art.palette import INKS, lighting
from bot.art.sprites import Appearance, digger_sprite, ghost_sprite, outlined

_HEIGHT, _HORIZON_Y, _GROUND_Y = 144, 72, 108
# Each seat's centre x and its pixels below `_GROUND_Y`, in the order in which the seats fill.
_SEATS = ((86, 0), (170, 0), (34, 10), (222, 10))
MAX_DIGGERS = len(_SEATS)  # Any more are named in the alt text, but not drawn.


@dataclass(frozen=True, slots=True)
class FeaturedDigger:
    name: str
    caption: str  # What they did, such as "dug deeper".
    appearance: Appearance
    is_ghost: bool = False  # A dead digger is drawn as a ghost beside a headstone.


def chronicle_picture(diggers: Sequence[FeaturedDigger]) -> Picture:
    canvas = Canvas(WIDTH, _HEIGHT)
    canvas.paste(_campfire_background())
    for digger, (centre_x, forward) in zip(diggers, _SEATS, strict=False):
        body, ground = digger_sprite(digger.appearance), _GROUND_Y + forward
        if digger.is_ghost:
            stone_offset = 13 if centre_x > WIDTH // 2 else -13
            canvas.stand(outlined("scenery", "headstone"), centre_x + stone_offset, ground - 3)
            body = ghost_sprite(digger.appearance)
        canvas.stand(body.mirrored() if centre_x > WIDTH // 2 else body, centre_x, ground)
        # The inner pair's captions go above their heads, so as not to overlap the outer pair's.
        text_y = ground + 13 if forward else ground - 49
        for words, ink in ((digger.name, WHITE), (digger.caption, INKS["gold7"])):
            line = label(shortened(words, 80), ink)
            margin = line.width // 2 + 2
            canvas.stand(line, min(max(centre_x, margin), WIDTH - margin), text_y)
            text_y += 11
    news = "; ".join(f"{digger.name}, who {digger.caption}" for digger in diggers)
    alt = f"A fire at dusk, with the Maw far off. {news}".strip()
    return canvas.to_picture("chronicle.png", alt)


@cache
def _campfire_background() -> Image.Image:
    canvas = forest_edge(DUSK, _HEIGHT, ground=_HORIZON_Y, maw_x=176)
    for width, height, ink in ((250, 66, "soil2"), (180, 44, "soil3"), (100, 24, "wood4")):
        firelight = soft_oval(width, height)
        canvas.fill_mask(firelight, (WIDTH - width) // 2, _GROUND_Y - height // 2, INKS[ink])
    canvas.relight(soft_oval(70, 70), WIDTH // 2 - 35, _GROUND_Y - 50, lighting(1))
    rng = Random(2)
    scatter_tufts(canvas, rng, 36, _HORIZON_Y)
    canvas.stand(outlined("scenery", "fire").enlarged(2), WIDTH // 2, _GROUND_Y + 4)
    for _ in range(9):  # Sparks.
        x, y = WIDTH // 2 + rng.randint(-9, 9), _GROUND_Y - rng.randint(32, 56)
        canvas.fill(x, y, 1, 1, INKS["fire8"])
    return canvas.image
