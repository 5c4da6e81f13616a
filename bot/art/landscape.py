"""The background of outdoor pictures: sky, mountains, forest and the Maw (the game's monster).

`ground` is the y coordinate at which the land begins, and an ink is a palette colour. Random
generators have fixed seeds, so that a picture is the same every time.
"""

from functools import lru_cache
from math import sin
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.art.canvas import WIDTH, Canvas, Sprite
from bot.art.palette import INKS, Ink, at_step, mist, shade, swap_ramp
from bot.art.sprites import sprite
from db.compression import zlib


class Sky(NamedTuple):
    bands: str  # Ink names separated by spaces, from the top of the sky down to the horizon.
    land: str  # The ink name of the mountains and the forest.
    daylight: int  # Steps of shade for the foreground: 0 in full light, negative when darker.
    cloud: str = ""  # The ink name of the clouds, or empty for none.
    sun: tuple[str, int, int] | None = None  # Ink name, x, and pixels above the ground.
    stars: bool = False
    rain: bool = False
    lightning: bool = False
    aurora: bool = False


DAWN = Sky("sky4 sky5 night7 dusk7 dusk8 fire8", "night5", 0, "dusk8", ("fire8", 134, 52))
DAY = Sky("sky5 sky6 sky7 sky8", "sky5", 0, "sky8", ("gold8", 128, 80))
DUSK = Sky("night2 violet2 dusk4 dusk5 dusk6 fire6", "dusk3", -1, "dusk5", ("fire6", 136, 50))
NIGHT = Sky("night1 night2 night3 night4 sky4", "night3", -1, stars=True)
DOOM = Sky("blood0 blood1 blood2 blood3 blood4 fire4", "blood2", -1, "blood2")  # At a disaster.
_WEATHER = {
    "rain": Sky("steel3 steel4 steel5 steel6", "steel4", -1, "steel4", rain=True),
    "storm": Sky("slate1 slate2 slate3 steel4", "slate3", -1, "slate3", rain=True, lightning=True),
    "aurora": Sky("night0 night1 night2 water2 glow3", "water2", -1, stars=True, aurora=True),
}
_DRY_SPELL = Sky("sky6 steel7 bone7 wood8 fire7", "wood6", 0, "", ("fire8", 128, 80))
_MAW_SKIN = "hide"  # The ramp (ten shades of one hue) in which the Maw's sprite is drawn.


def sky_at(day_fraction: float, weather: str) -> Sky:
    """Return the sky for a weather id and a time, as a fraction of the game day since dawn."""
    if weather in _WEATHER:
        return _WEATHER[weather]
    if day_fraction < 0.15:
        return DAWN
    if day_fraction < 0.6:
        return _DRY_SPELL if weather == "dry_spell" else DAY
    return DUSK if day_fraction < 0.78 else NIGHT


def backdrop(sky: Sky, height: int) -> Image.Image:
    """Return an image of the sky and mountains, whose bottom edge is the ground."""
    return Image.frombytes("L", (WIDTH, height), zlib.decompress(_compressed_backdrop(sky, height)))


@lru_cache(maxsize=96)
def _compressed_backdrop(sky: Sky, height: int) -> bytes:
    """Draw the sky and mountains. There are many skies, so the cache is compressed (10:1)."""
    bands = [INKS[name] for name in sky.bands.split()]
    canvas = Canvas(WIDTH, height, bands[0])
    band_height = (height - 24) // len(bands)
    for number, ink in enumerate(bands[1:], 1):
        canvas.fade_to(ink, number * band_height - 4, 8)
    if sky.stars:
        _draw_stars_and_moon(canvas, height)
    if sky.aurora:
        _draw_aurora(canvas)
    if sky.sun:
        ink_name, x, above = sky.sun
        canvas.stamp(sprite("scenery", "sun", INKS[ink_name]), x, height - above)
    if sky.cloud:
        cloud = sprite("scenery", "cloud", INKS[sky.cloud])
        for x, y in ((-6, 22), (92, 14), (142, 27), (196, 8)):
            canvas.stamp(cloud, x, y)
    if sky.lightning:
        canvas.stamp(sprite("scenery", "lightning").enlarged(2), 128, 18)
    _draw_mountains(canvas, height, INKS[sky.land])
    return zlib.compress(canvas.image.tobytes())


def draw_treeline(canvas: Canvas, sky: Sky, ground: int) -> None:
    for steps, trees in _tree_masks():
        canvas.fill_mask(trees, 0, ground - trees.height, shade(INKS[sky.land], steps))


@lru_cache(maxsize=1)
def _tree_masks() -> list[tuple[int, Image.Image]]:
    """Return the steps of shade and the mask of each row of trees, the furthest first."""
    rows, rng = [], Random(3)
    for steps, base in ((-1, 19), (-2, 28)):
        mask = Image.new("1", (WIDTH, 30))
        pen = ImageDraw.Draw(mask)
        for x in range(0, WIDTH + 4, 4):
            foot = base + round(2 * sin(x / 23 + steps))
            pen.polygon([(x - 4, foot), (x, foot - rng.randint(8, 15)), (x + 4, foot)], 1)
            pen.rectangle((x - 4, foot, x + 4, foot + 30), 1)
        rows.append((steps, mask))
    return rows


@lru_cache(maxsize=8)
def maw_sprite(west: bool = False, skin_ramp: str = "") -> Sprite:
    """Return the Maw as it attacks from the east or west, recoloured to `skin_ramp` if given."""
    beast = sprite("maw", "maw").mirrored() if west else sprite("maw", "maw")
    return beast.recoloured(swap_ramp(_MAW_SKIN, skin_ramp)) if skin_ramp else beast


def distant_maw(sky: Sky, west: bool = False) -> Sprite:
    return maw_sprite(west).recoloured(mist(at_step(INKS[sky.land], 3)))


def draw_landscape(
    canvas: Canvas, sky: Sky, ground: int, maw_at: tuple[int, int] | None = None
) -> None:
    """Draw the sky, mountains and trees. `maw_at` is the top left of a distant Maw, if any."""
    canvas.paste(backdrop(sky, ground))
    if maw_at:
        canvas.stamp(distant_maw(sky), *maw_at)
    draw_treeline(canvas, sky, ground)


def forest_edge(sky: Sky, height: int, *, ground: int, maw_x: int) -> Canvas:
    """Return a new canvas of dark grass in front of the forest, with the Maw behind the trees."""
    canvas = Canvas(WIDTH, height)
    draw_landscape(canvas, sky, ground, maw_at=(maw_x, 2))
    canvas.fill(0, ground, WIDTH, height, INKS["pine1"])
    canvas.fade_to(INKS["pine2"], ground, 14)
    return canvas


def scatter_tufts(canvas: Canvas, rng: Random, count: int, ground: int) -> None:
    tuft = sprite("scenery", "tuft", INKS["pine3"])
    for _ in range(count):
        x, y = rng.randrange(WIDTH), rng.randrange(ground + 6, canvas.image.height)
        canvas.stamp(tuft, x, y)


@lru_cache(maxsize=2)
def rain_mask(height: int) -> Image.Image:
    mask = Image.new("1", (WIDTH, height))
    pen, rng = ImageDraw.Draw(mask), Random(5)
    for _ in range(110):
        x, y = rng.randrange(WIDTH), rng.randrange(height)
        pen.line([(x, y), (x - 1, y + 3)], 1)
    return mask


def _draw_stars_and_moon(canvas: Canvas, height: int) -> None:
    rng = Random(7)
    for _ in range(60):
        ink = INKS[rng.choice(("night5", "night6", "night9"))]
        canvas.fill(rng.randrange(WIDTH), rng.randrange(height * 2 // 3), 1, 1, ink)
    canvas.stamp(sprite("scenery", "moon"), 132, 12)


def _draw_aurora(canvas: Canvas) -> None:
    for x in range(WIDTH):
        bottom_y = round(34 + 8 * sin(x / 21) + 3 * sin(x / 8))
        ray_length = 5 + 2 * sin(x * 1.9) + 2 * sin(x / 5)
        for ink_name, scale in (("violet2", 4), ("glow2", 2.8), ("glow4", 1.5), ("glow6", 0.5)):
            length = round(ray_length * scale)
            canvas.fill(x, bottom_y - length, 1, length, INKS[ink_name])


def _draw_mountains(canvas: Canvas, ground: int, ink: Ink) -> None:
    pen = ImageDraw.Draw(canvas.image)
    for x, height in ((8, 50), (58, 40), (112, 47), (160, 41), (206, 52), (250, 42)):
        peak, half_width = (x, ground - height), height * 4 // 3
        pen.polygon([(x - half_width, ground), peak, (x + half_width, ground)], ink)
        ridge = [(x - 3, peak[1] + 9), (x + 1, peak[1] + 14), (x - 12, ground)]
        pen.polygon([(x - half_width, ground), peak, *ridge], shade(ink, 1))  # The lit side.
