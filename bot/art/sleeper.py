"""Draws a huge horned creature asleep beneath the mine, and her cavern, for one of the endings."""

from functools import lru_cache
from math import sin, sqrt
from random import Random

from PIL import Image, ImageDraw

from bot.art.canvas import WIDTH, Canvas, Sprite, soft_oval
from bot.art.palette import BLACK, INKS, lighting

HEIGHT = 140

_Box = tuple[int, int, int, int]  # An ellipse's left, top, right and bottom.
_BODY: _Box = (62, 66, 290, 210)
_HAUNCH: _Box = (186, 102, 270, 170)
_SKULL: _Box = (36, 84, 116, 146)
_SNOUT: _Box = (5, 106, 78, 144)
_PAW: _Box = (100, 124, 146, 150)


def back_at(x: int) -> int:
    """Return the y of the sleeper's back at `x`, so that trees and houses can stand on it."""
    left, top, right, bottom = _BODY
    from_centre = (2 * x - left - right) / (right - left)
    return round((top + bottom - (bottom - top) * sqrt(1 - from_centre**2)) / 2) + 2


@lru_cache(maxsize=1)
def cavern() -> Image.Image:
    canvas, rng = Canvas(WIDTH, HEIGHT, INKS["dusk1"]), Random(6)
    for number, ink in enumerate(("dusk2", "rust3", "rust4", "fire4", "fire5", "fire6")):
        canvas.fade_to(INKS[ink], 6 + 15 * number, 14)
    pen = ImageDraw.Draw(canvas.image)
    for x in range(6, WIDTH, 13):  # Hanging roots.
        length, sway = rng.randint(16, 44), rng.random() * 6
        root = [(x + round(2 * sin(y / 5 + sway)), y) for y in range(length)]
        pen.line(root, INKS["blood3"])
        canvas.fill(root[-1][0], length, 1, 2, INKS["dusk8"])
    for x in range(-4, WIDTH + 8, 9):  # Stalactites, longer towards the sides.
        edge = (abs(x - WIDTH // 2) / 30) ** 2.4
        tip = rng.randint(5, 15) + round(edge)
        pen.polygon([(x - 9, 0), (x, tip), (x + 9, 0)], INKS["slate1"])
    for _ in range(36):  # Sparks.
        canvas.fill(rng.randrange(WIDTH), rng.randrange(26, 100), 1, 1, INKS["fire8"])
    return canvas.image


@lru_cache(maxsize=1)
def sleeper() -> Sprite:
    canvas = Canvas(WIDTH, HEIGHT)
    pen = ImageDraw.Draw(canvas.image)
    _draw_body_part(canvas, _BODY)
    _draw_body_part(canvas, _HAUNCH)
    for x, y, lean in ((66, 88, 9), (81, 87, 12), (96, 92, 14)):
        horn = [(x - 4, y + 2), (x + lean - 3, y - 11), (x + 6, y + 4)]
        pen.polygon(horn, INKS["bone8"], INKS["rust1"])
    _draw_body_part(canvas, _SKULL, _SNOUT, has_scales=False)
    _draw_body_part(canvas, _PAW, has_scales=False)
    for x in (101, 109, 117):  # Claws.
        pen.polygon([(x - 3, 139), (x + 2, 131), (x + 5, 139)], INKS["bone8"], INKS["rust1"])
    pen.arc((54, 96, 80, 114), 20, 165, BLACK, 2)  # The large closed eye.
    for x, y in ((57, 111), (63, 114), (70, 114), (76, 111)):  # Its lashes.
        pen.line([(x, y), (x + (x - 66) // 5, y + 2)], BLACK)
    for x, y in ((52, 96), (82, 98)):  # Two smaller closed eyes.
        pen.arc((x - 4, y - 3, x + 4, y + 3), 20, 160, INKS["rust1"])
    canvas.relight(soft_oval(22, 12), 70, 114, lighting(1))  # The cheek.
    pen.arc((15, 113, 23, 119), 180, 340, INKS["rust1"], 2)  # The nostril.
    pen.line([(8, 129), (24, 132), (52, 133), (72, 131), (84, 125)], INKS["rust1"])  # The mouth.
    for x, y in ((20, 132), (34, 133), (64, 132)):  # Teeth, with a gap where one has come out.
        pen.polygon([(x - 2, y), (x, y + 5), (x + 2, y)], INKS["bone9"])
    return canvas.to_sprite()


def _draw_body_part(canvas: Canvas, *ovals: _Box, has_scales: bool = True) -> None:
    """Draw overlapping ellipses as one outlined body part, lit from above."""
    shape = Image.new("1", (WIDTH, HEIGHT))
    for oval in ovals:
        ImageDraw.Draw(shape).ellipse(oval, 1)
    skin = Canvas(WIDTH, HEIGHT, INKS["rust8"])
    for drop, ink in ((2, "rust7"), (6, "rust6"), (20, "rust5"), (38, "rust4"), (56, "rust3")):
        lower = Image.new("1", shape.size)
        lower.paste(shape, (drop // 3, drop))
        skin.fill_mask(lower, 0, 0, INKS[ink])
    scales = Image.new("1", shape.size)
    pen = ImageDraw.Draw(scales)
    for row, y in enumerate(range(0, HEIGHT, 6) if has_scales else ()):
        for x in range(row % 2 * 5 - 5, WIDTH, 10):
            pen.arc((x, y, x + 10, y + 8), 10, 170, 1)
    skin.relight(scales, 0, 0, lighting(-1))
    for offset in ((-1, 0), (1, 0), (0, -1)):  # The outline.
        canvas.fill_mask(shape, *offset, INKS["rust1"])
    canvas.image.paste(skin.image, (0, 0), shape)
