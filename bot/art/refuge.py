"""Draws the refuge, the villagers' underground shelter: its vault, door, lamps and people."""

from functools import lru_cache
from math import cos, sin, sqrt, tau
from random import Random
from typing import NamedTuple

from PIL import ImageDraw

from bot.art.canvas import Canvas, Sprite, soft_oval
from bot.art.font import label
from bot.art.palette import BLACK, INKS, lighting
from bot.art.sprites import outlined
from game.units import ceil_div

_VILLAGER_SPRITES = ("man", "woman", "man", "woman", "elder", "child")
_TUNIC_INKS = ("water6", "blood6", "gold7", "violet6", "bone8", "fire6", "grass6", "sky7", "dusk6")
_INSET_SIZE = (72, 32)
_VILLAGER_SPACING = 7  # In pixels, along a row.


class RefugeFill(NamedTuple):
    souls: int  # How many villagers are inside.
    capacity: int  # How many fit. It is zero until the first hall is finished.


def random_villager(rng: Random) -> Sprite:
    return outlined("villagers", rng.choice(_VILLAGER_SPRITES), INKS[rng.choice(_TUNIC_INKS)])


def draw_row(canvas: Canvas, villagers: int, centre_x: int, ground_y: int) -> None:
    rng = Random(ground_y)
    for index in range(villagers):
        x = centre_x + (2 * index + 1 - villagers) * _VILLAGER_SPACING // 2 + rng.randrange(2)
        canvas.stand(random_villager(rng), x, ground_y + 1)


def draw_crowd(canvas: Canvas, count: int, box: tuple[int, int, int, int]) -> None:
    """Draw up to `count` villagers in a box, filling it outwards from the front centre."""
    left, back, right, front = box  # `back` and `front` are y coordinates.
    rng = Random(4)
    spots = [  # Each is (y, x), so that sorting draws them from back to front.
        (y + rng.randrange(4), x + row % 2 * 4 + rng.randrange(4))
        for row, y in enumerate(range(front, back, -9))
        for x in range(left, right, 9)
    ]
    spots.sort(key=lambda at: abs(at[1] - (left + right) // 2) + 2 * (front - at[0]))
    for y, x in sorted(spots[:count]):
        canvas.stand(random_villager(rng), x, y)


@lru_cache(maxsize=3)
def vault(width: int, height: int) -> Sprite:
    """Return a lamplit dome with a lining of stone blocks."""
    lit_wall = Canvas(width, height, INKS["rust1"])
    for number, ink in enumerate(("rust2", "wood3", "wood4"), 1):
        lit_wall.fade_to(INKS[ink], number * height // 5, height // 5)
    dome, lining_width = Canvas(width, height), max(2, height // 18)
    pen = ImageDraw.Draw(dome.image)
    pen.ellipse((0, 0, width - 1, 2 * height), INKS["stone4"], BLACK)
    for step in range(width // 6):  # The joints between the blocks.
        angle = tau / 2 * step / (width // 6)
        rim = width / 2 * (1 + cos(angle)), height * (1 - sin(angle))
        pen.line([rim, (width // 2, height)], INKS["stone2"])
    opening = Canvas(width, height)
    bounds = (lining_width, lining_width, width - 1 - lining_width, 2 * height - lining_width)
    ImageDraw.Draw(opening.image).ellipse(bounds, BLACK)
    dome.image.paste(lit_wall.image, (0, 0), opening.to_sprite().mask)
    pen.ellipse(bounds, outline=INKS["stone1"])
    return dome.to_sprite()


@lru_cache(maxsize=4)
def door(size: int) -> Sprite:
    """Return a round door of planks in an iron rim, with a bar across it."""
    canvas, last = Canvas(size, size), size - 1
    pen = ImageDraw.Draw(canvas.image)
    rim = max(1, size // 10)
    pen.ellipse((0, 0, last, last), INKS["wood5"])
    for x in range(size // 2 % 5, size, 5):  # The gaps between the planks.
        half_chord = round(sqrt(max(0, (last / 2) ** 2 - (x - last / 2) ** 2)))
        pen.line([(x, size // 2 - half_chord + 1), (x, size // 2 + half_chord - 1)], INKS["wood3"])
    pen.ellipse((0, 0, last, last), outline=INKS["steel4"], width=rim)
    pen.arc((0, 0, last, last), 170, 290, INKS["steel7"])  # A highlight.
    canvas.box(0, size // 2 - rim - 1, size, 2 * rim + 1, BLACK, INKS["gold6"])
    for x in (size // 4, last - size // 4 - rim + 1):  # The brackets that hold the bar.
        canvas.fill(x, size // 2 - rim - 2, rim, 2 * rim + 3, INKS["steel6"])
    return canvas.to_sprite().outlined()


def draw_lamp(canvas: Canvas, x: int, top: int, cord_length: int) -> None:
    canvas.relight(soft_oval(34, 30), x - 17, top + cord_length - 12, lighting(1))
    canvas.fill(x, top, 1, cord_length, BLACK)
    canvas.box(x - 2, top + cord_length, 5, 6, BLACK, INKS["fire7"])
    canvas.fill(x, top + cord_length + 2, 1, 2, INKS["fire9"])  # The flame.


@lru_cache(maxsize=16)
def refuge_inset(refuge: RefugeFill) -> Sprite:
    """Return a small vault for the mine's picture, with up to 8 figures to show how full it is."""
    width, height = _INSET_SIZE
    canvas = Canvas(width, height)
    canvas.stamp(vault(width, height - 2), 0, 0)
    figures = ceil_div(refuge.souls * 8, max(1, refuge.capacity, refuge.souls))
    draw_row(canvas, figures, width // 2, height - 3)
    canvas.box(0, height - 3, width, 3, BLACK, INKS["stone4"])
    caption = f"{refuge.souls}/{refuge.capacity}" if refuge.capacity else "cutting"  # Being dug.
    canvas.stand(label(caption, INKS["gold8"]), width // 2, 17)
    return canvas.to_sprite()
