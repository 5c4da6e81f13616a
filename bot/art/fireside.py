"""The chronicle's picture: those of the day's news, at dusk, round one fire."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from PIL import Image

from bot.art.canvas import WIDTH, Canvas, Picture, halo
from bot.art.figure import Look, figure, ghost
from bot.art.font import WHITE, label, shortened
from bot.art.outskirts import outskirts, scatter_tufts
from bot.art.palette import INKS, lighting
from bot.art.sky import DUSK
from bot.art.sprites import outlined

MOST = 4
_HEIGHT, _HORIZON, _GROUND = 144, 72, 108
_SEATS = ((86, 0), (170, 0), (34, 10), (222, 10))
"""The middle of each, and how much nearer it is than the fire. The first is the best."""


@dataclass(frozen=True, slots=True)
class Guest:
    name: str
    caption: str
    look: Look
    is_ghost: bool = False


def fireside(guests: Sequence[Guest]) -> Picture:
    canvas = Canvas(WIDTH, _HEIGHT)
    canvas.cover(_clearing())
    for guest, (middle, nearer) in zip(guests, _SEATS, strict=False):
        body, ground = figure(guest.look), _GROUND + nearer
        if guest.is_ghost:
            away = 13 if middle > WIDTH // 2 else -13
            canvas.stand(outlined("scenery", "headstone"), middle + away, ground - 3)
            body = ghost(guest.look)
        canvas.stand(body.mirrored() if middle > WIDTH // 2 else body, middle, ground)
        # The names of the inner pair stand over their heads, clear of the outer pair's.
        foot = ground + 13 if nearer else ground - 49
        for words, ink in ((guest.name, WHITE), (guest.caption, INKS["gold7"])):
            line = label(shortened(words, 80), ink)
            half = line.width // 2 + 2
            canvas.stand(line, min(max(middle, half), WIDTH - half), foot)
            foot += 11
    told = "; ".join(f"{guest.name}, who {guest.caption}" for guest in guests)
    return canvas.picture("chronicle.png", f"A fire at dusk, with the Maw far off. {told}".strip())


@cache
def _clearing() -> Image.Image:
    canvas = outskirts(DUSK, _HEIGHT, horizon=_HORIZON, maw_x=176)
    for width, height, ink in ((250, 66, "soil2"), (180, 44, "soil3"), (100, 24, "wood4")):
        canvas.spray(halo(width, height), (WIDTH - width) // 2, _GROUND - height // 2, INKS[ink])
    canvas.relight(halo(70, 70), WIDTH // 2 - 35, _GROUND - 50, lighting(1))
    scatter = Random(2)
    scatter_tufts(canvas, scatter, 36, _HORIZON)
    canvas.stand(outlined("fireside", "fire").enlarged(2), WIDTH // 2, _GROUND + 4)
    for _ in range(9):
        x, y = WIDTH // 2 + scatter.randint(-9, 9), _GROUND - scatter.randint(32, 56)
        canvas.fill(x, y, 1, 1, INKS["fire8"])
    return canvas.image
