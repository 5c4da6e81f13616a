"""How an omen (a few days of changed rules) is drawn: a banner, a sky, particles and its reward."""

from dataclasses import dataclass
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from PIL import Image

from bot.art.canvas import WIDTH, Canvas, Sprite
from bot.art.font import badge
from bot.art.landscape import Sky
from bot.art.palette import BLACK, INKS, Ink, at_step, read_data, shade
from bot.art.sprites import name_or_fallback, outlined, sprite

_GENERIC_ID = "omen"  # The entry of data/omens.toml for any omen that has none of its own.
_MIN_TEXT_STEP = 7  # The darkest step of a colour ramp that can be read on black.
_PARTICLES = {  # For each kind: one particle's width and height in pixels, and how many are drawn.
    "flakes": (2, 2, 70),
    "drips": (1, 4, 50),
    "gusts": (7, 1, 34),
    "specks": (1, 1, 150),
}
# The sprite and the clothes of each newcomer who is drawn, from the head of the line back.
_NEWCOMERS = (
    *(("elder", "bone7"), ("woman", "blood6"), ("child", "gold7"), ("man", "water6")),
    *(("woman", "violet6"), ("child", "fire6"), ("man", "gold6"), ("woman", "water7")),
)
_NEWCOMER_SPACING = 9  # In pixels.


class OmenSign(NamedTuple):
    id: str
    name: str
    is_here: bool  # False while the omen is announced but has not begun.


class OmenReward(NamedTuple):
    """What the last omen's answer brought, while that is recent enough to be drawn."""

    souls: int = 0  # Villagers who arrived.
    maw_is_set_back: bool = False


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


def draw_newcomers(canvas: Canvas, souls: int, head_x: int, ground_y: int) -> None:
    """Draw a line of villagers who walk in from the left, on a road, with the first at `head_x`."""
    walkers = _NEWCOMERS[:souls]
    if not walkers:
        return
    canvas.fill(0, ground_y - 4, head_x + 8, 4, INKS["soil6"])
    canvas.fill(0, ground_y - 1, head_x + 10, 1, INKS["soil4"])
    for place, (figure, clothes) in enumerate(walkers):
        walker = outlined("villagers", figure, INKS[clothes])
        canvas.stand(walker, head_x - place * _NEWCOMER_SPACING, ground_y)


def reward_caption(reward: OmenReward) -> Sprite | None:
    if reward.souls:
        return badge(f"Newcomers: {reward.souls}", INKS["grass8"])
    return badge("Maw set back", INKS["grass8"]) if reward.maw_is_set_back else None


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
