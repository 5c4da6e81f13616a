"""The refuge: its vault, its door and the people in it, large or as an inset on the mine."""

from functools import lru_cache
from math import cos, sin, sqrt, tau
from random import Random
from typing import NamedTuple

from PIL import ImageDraw

from bot.art.canvas import Canvas, Sprite, halo
from bot.art.font import label
from bot.art.palette import BLACK, INKS, lighting
from bot.art.sprites import outlined
from game.units import ceil_div

_FOLK = ("man", "woman", "man", "woman", "elder", "child")
_TUNICS = ("water6", "blood6", "gold7", "violet6", "bone8", "fire6", "grass6", "sky7", "dusk6")
_INSET = (72, 32)


class Shelter(NamedTuple):
    souls: int
    room: int


def villager(scatter: Random) -> Sprite:
    return outlined("folk", scatter.choice(_FOLK), INKS[scatter.choice(_TUNICS)])


def draw_row(canvas: Canvas, people: int, middle: int, ground: int, pitch: int = 7) -> None:
    scatter = Random(ground)
    for place in range(people):
        x = middle + (2 * place + 1 - people) * pitch // 2 + scatter.randrange(2)
        canvas.stand(villager(scatter), x, ground + 1)


def draw_crowd(canvas: Canvas, people: int, box: tuple[int, int, int, int]) -> None:
    """As many as fit, standing about from the front of a box: left, back, right and front."""
    left, back, right, front = box
    scatter = Random(4)
    places = [
        (y + scatter.randrange(4), x + row % 2 * 4 + scatter.randrange(4))
        for row, y in enumerate(range(front, back, -9))
        for x in range(left, right, 9)
    ]
    places.sort(key=lambda at: abs(at[1] - (left + right) // 2) + 2 * (front - at[0]))
    for y, x in sorted(places[:people]):
        canvas.stand(villager(scatter), x, y)


@lru_cache(maxsize=3)
def vault(width: int, height: int) -> Sprite:
    """A lamplit dome, lined with blocks."""
    inside = Canvas(width, height, INKS["rust1"])
    for number, ink in enumerate(("rust2", "wood3", "wood4"), 1):
        inside.fade_to(INKS[ink], number * height // 5, height // 5)
    dome, lining = Canvas(width, height), max(2, height // 18)
    pen = ImageDraw.Draw(dome.image)
    pen.ellipse((0, 0, width - 1, 2 * height), INKS["stone4"], BLACK)
    for step in range(width // 6):
        angle = tau / 2 * step / (width // 6)
        rim = width / 2 * (1 + cos(angle)), height * (1 - sin(angle))
        pen.line([rim, (width // 2, height)], INKS["stone2"])
    hollow = Canvas(width, height)
    bounds = (lining, lining, width - 1 - lining, 2 * height - lining)
    ImageDraw.Draw(hollow.image).ellipse(bounds, BLACK)
    dome.image.paste(inside.image, (0, 0), hollow.sprite().mask)
    pen.ellipse(bounds, outline=INKS["stone1"])
    return dome.sprite()


@lru_cache(maxsize=4)
def door(size: int) -> Sprite:
    """Round, of planks in an iron rim, with the bar across."""
    canvas, last = Canvas(size, size), size - 1
    pen = ImageDraw.Draw(canvas.image)
    rim = max(1, size // 10)
    pen.ellipse((0, 0, last, last), INKS["wood5"])
    for x in range(size // 2 % 5, size, 5):
        reach = round(sqrt(max(0, (last / 2) ** 2 - (x - last / 2) ** 2)))
        pen.line([(x, size // 2 - reach + 1), (x, size // 2 + reach - 1)], INKS["wood3"])
    pen.ellipse((0, 0, last, last), outline=INKS["steel4"], width=rim)
    pen.arc((0, 0, last, last), 170, 290, INKS["steel7"])
    canvas.frame(0, size // 2 - rim - 1, size, 2 * rim + 1, BLACK, INKS["gold6"])
    for x in (size // 4, last - size // 4 - rim + 1):
        canvas.fill(x, size // 2 - rim - 2, rim, 2 * rim + 3, INKS["steel6"])
    return canvas.sprite().outlined()


def hang_lamp(canvas: Canvas, x: int, top: int, drop: int) -> None:
    canvas.relight(halo(34, 30), x - 17, top + drop - 12, lighting(1))
    canvas.fill(x, top, 1, drop, BLACK)
    canvas.frame(x - 2, top + drop, 5, 6, BLACK, INKS["fire7"])
    canvas.fill(x, top + drop + 2, 1, 2, INKS["fire9"])


@lru_cache(maxsize=16)
def inset(shelter: Shelter) -> Sprite:
    """Its figures show how full it is."""
    width, height = _INSET
    canvas = Canvas(width, height)
    canvas.stamp(vault(width, height - 2), 0, 0)
    figures = ceil_div(shelter.souls * 8, max(1, shelter.room, shelter.souls))
    draw_row(canvas, figures, width // 2, height - 3)
    canvas.frame(0, height - 3, width, 3, BLACK, INKS["stone4"])
    count = f"{shelter.souls}/{shelter.room}" if shelter.room else "cutting"
    canvas.stand(label(count, INKS["gold8"]), width // 2, 17)
    return canvas.sprite()
