"""How an omen (a few days of changed rules) is drawn: a banner, a sky and particles."""

from dataclasses import dataclass
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image

from bot.art.canvas import WIDTH, Canvas, Sprite
from bot.art.font import badge
from bot.art.landscape import Sky
from bot.art.palette import BLACK, INKS, Ink, at_step, read_data, shade
from bot.art.sprites import name_or_fallback, sprite

_GENERIC_ID = "omen"  # The entry of data/omens.toml for any omen that has none of its own.
_MIN_TEXT_STEP = 7  # The darkest step of a colour ramp that can be read on black.
_PARTICLES = {  # For each kind: one particle's width and height in pixels, and how many are drawn.
    "flakes": (2, 2, 70),
    "drips": (1, 4, 50),
    "gusts": (7, 1, 34),
    "specks": (1, 1, 150),
}


class OmenSign(NamedTuple):
    id: str
    name: str
    is_here: bool  # False while the omen is announced but has not begun.


@dataclass(frozen=True, slots=True)
class OmenStyle:
    sky: Sky
    ink: Ink  # The colour of the banner and the particles.
    particles: str  # A key of `_PARTICLES`, or empty for none.
    maw_skin_ramp: str  # The hue that the Maw (the monster) turns, or empty for its usual one.


@cache
def omen_style(omen_id: str) -> OmenStyle:
    entry = read_data("omens")[name_or_fallback("omens", omen_id, _GENERIC_ID)]
    sky = Sky(entry["sky"], entry["land"], entry.get("daylight", -1), entry.get("cloud", ""))
    return OmenStyle(sky, INKS[entry["ink"]], entry.get("particles", ""), entry.get("maw_skin", ""))


def draw_particles(canvas: Canvas, omen: OmenSign, ground_y: int) -> None:
    if omen.is_here and (style := omen_style(omen.id)).particles:
        canvas.fill_mask(_particle_mask(style.particles, ground_y), 0, 0, shade(style.ink, 1))


@lru_cache(maxsize=32)
def banner(omen: OmenSign) -> Sprite:
    """Return the omen's icon and name on one black plate."""
    ink = max(omen_style(omen.id).ink, at_step(omen_style(omen.id).ink, _MIN_TEXT_STEP))
    name = omen.name.removeprefix("the ")
    label = badge(name.upper(), ink) if omen.is_here else badge(f"{name} soon")
    icon = sprite("omens", name_or_fallback("omens", omen.id, _GENERIC_ID), ink)
    canvas = Canvas(label.width + icon.width + 1, label.height)
    canvas.fill(1, 0, icon.width + 3, label.height, BLACK)
    canvas.fill(0, 1, 1, label.height - 2, BLACK)
    canvas.stamp(label, icon.width + 1, 0)
    canvas.stamp(icon, 2, (label.height - icon.height) // 2)
    return canvas.to_sprite()


@lru_cache(maxsize=len(_PARTICLES))
def _particle_mask(kind: str, height: int) -> Image.Image:
    particle_width, particle_height, count = _PARTICLES[kind]
    mask, rng = Image.new("1", (WIDTH, height)), Random(11)
    for _ in range(count):
        x, y = rng.randrange(WIDTH), rng.randrange(height)
        mask.paste(1, (x, y, x + particle_width, y + particle_height))
    return mask
