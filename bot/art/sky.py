"""The sky and the far country, by the hour and the weather."""

from functools import lru_cache
from math import sin
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.art.canvas import WIDTH, Canvas
from bot.art.palette import INKS, Ink, shade
from bot.art.sprites import sprite
from db.compression import zlib


class Sky(NamedTuple):
    bands: str  # Inks, from overhead down to the horizon.
    land: str
    daylight: int  # Steps of shade on whatever stands under it.
    cloud: str = ""
    sun: tuple[str, int, int] | None = None  # Ink, x, height above the ground.
    stars: bool = False
    rain: bool = False
    lightning: bool = False
    aurora: bool = False


DAWN = Sky("sky4 sky5 night7 dusk7 dusk8 fire8", "night5", 0, "dusk8", ("fire8", 134, 52))
DAY = Sky("sky5 sky6 sky7 sky8", "sky5", 0, "sky8", ("gold8", 128, 80))
DUSK = Sky("night2 violet2 dusk4 dusk5 dusk6 fire6", "dusk3", -1, "dusk5", ("fire6", 136, 50))
NIGHT = Sky("night1 night2 night3 night4 sky4", "night3", -1, stars=True)
DOOM = Sky("blood0 blood1 blood2 blood3 blood4 fire4", "blood2", -1, "blood2")
_WEATHER = {
    "rain": Sky("steel3 steel4 steel5 steel6", "steel4", -1, "steel4", rain=True),
    "storm": Sky("slate1 slate2 slate3 steel4", "slate3", -1, "slate3", rain=True, lightning=True),
    "aurora": Sky("night0 night1 night2 water2 glow3", "water2", -1, stars=True, aurora=True),
}
_PARCHED = Sky("sky6 steel7 bone7 wood8 fire7", "wood6", 0, "", ("fire8", 128, 80))


def sky_at(part_of_day: float, weather: str) -> Sky:
    """A game day begins at dawn."""
    if weather in _WEATHER:
        return _WEATHER[weather]
    if part_of_day < 0.15:
        return DAWN
    if part_of_day < 0.6:
        return _PARCHED if weather == "dry_spell" else DAY
    return DUSK if part_of_day < 0.78 else NIGHT


def backdrop(sky: Sky, height: int) -> Image.Image:
    return Image.frombytes("L", (WIDTH, height), zlib.decompress(_painted(sky, height)))


@lru_cache(maxsize=96)
def _painted(sky: Sky, height: int) -> bytes:
    """Compressed to a tenth, since each omen has a sky of its own."""
    bands = [INKS[name] for name in sky.bands.split()]
    canvas = Canvas(WIDTH, height, bands[0])
    band = (height - 24) // len(bands)
    for number, ink in enumerate(bands[1:], 1):
        canvas.fade_to(ink, number * band - 4, 8)
    if sky.stars:
        _stars(canvas, height)
    if sky.aurora:
        _aurora(canvas)
    if sky.sun:
        ink_name, x, above = sky.sun
        canvas.stamp(sprite("scenery", "sun", INKS[ink_name]), x, height - above)
    if sky.cloud:
        cloud = sprite("scenery", "cloud", INKS[sky.cloud])
        for x, y in ((-6, 22), (92, 14), (142, 27), (196, 8)):
            canvas.stamp(cloud, x, y)
    if sky.lightning:
        canvas.stamp(sprite("scenery", "lightning").enlarged(2), 128, 18)
    _mountains(canvas, height, INKS[sky.land])
    return zlib.compress(canvas.image.tobytes())


def draw_treeline(canvas: Canvas, sky: Sky, ground: int) -> None:
    """The forest between the village and the mountains, which the Maw wades through."""
    for steps, trees in _trees():
        canvas.spray(trees, 0, ground - trees.height, shade(INKS[sky.land], steps))


@lru_cache(maxsize=1)
def _trees() -> list[tuple[int, Image.Image]]:
    """Each rank's steps of shade and its mask, the furthest first."""
    ranks, scatter = [], Random(3)
    for steps, base in ((-1, 19), (-2, 28)):
        mask = Image.new("1", (WIDTH, 30))
        pen = ImageDraw.Draw(mask)
        for x in range(0, WIDTH + 4, 4):
            foot = base + round(2 * sin(x / 23 + steps))
            pen.polygon([(x - 4, foot), (x, foot - scatter.randint(8, 15)), (x + 4, foot)], 1)
            pen.rectangle((x - 4, foot, x + 4, foot + 30), 1)
        ranks.append((steps, mask))
    return ranks


@lru_cache(maxsize=2)
def rainfall(height: int) -> Image.Image:
    mask = Image.new("1", (WIDTH, height))
    pen, scatter = ImageDraw.Draw(mask), Random(5)
    for _ in range(110):
        x, y = scatter.randrange(WIDTH), scatter.randrange(height)
        pen.line([(x, y), (x - 1, y + 3)], 1)
    return mask


def _stars(canvas: Canvas, height: int) -> None:
    scatter = Random(7)
    for _ in range(60):
        ink = INKS[scatter.choice(("night5", "night6", "night9"))]
        canvas.fill(scatter.randrange(WIDTH), scatter.randrange(height * 2 // 3), 1, 1, ink)
    canvas.stamp(sprite("scenery", "moon"), 132, 12)


def _aurora(canvas: Canvas) -> None:
    for x in range(WIDTH):
        hem = round(34 + 8 * sin(x / 21) + 3 * sin(x / 8))
        reach = 5 + 2 * sin(x * 1.9) + 2 * sin(x / 5)
        for ink_name, part in (("violet2", 4), ("glow2", 2.8), ("glow4", 1.5), ("glow6", 0.5)):
            length = round(reach * part)
            canvas.fill(x, hem - length, 1, length, INKS[ink_name])


def _mountains(canvas: Canvas, ground: int, ink: Ink) -> None:
    pen = ImageDraw.Draw(canvas.image)
    for x, height in ((8, 50), (58, 40), (112, 47), (160, 41), (206, 52), (250, 42)):
        peak, spread = (x, ground - height), height * 4 // 3
        pen.polygon([(x - spread, ground), peak, (x + spread, ground)], ink)
        ridge = [(x - 3, peak[1] + 9), (x + 1, peak[1] + 14), (x - 12, ground)]
        pen.polygon([(x - spread, ground), peak, *ridge], shade(ink, 1))
