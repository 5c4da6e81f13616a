"""Draws the village on its terraced hill, as a sprite for the cross-section and the endings.

A position here is an x offset from the centre of the hill, and the y of the ground there.
"""

from functools import lru_cache
from itertools import chain, cycle, islice
from math import isqrt, sqrt
from random import Random
from typing import NamedTuple

from PIL import ImageDraw

from bot.art.canvas import Canvas, Sprite
from bot.art.palette import INKS, lighting, swap_ramp
from bot.art.sprites import Appearance, name_or_fallback, outlined, small_digger, sprite
from game.core import Game
from game.units import ceil_div

WIDTH, HEIGHT = 160, 74
SHAFT_OFFSET = 32  # Pixels from the centre of the hill to the mine shaft, on either side.

_CENTRE_X = WIDTH // 2
_TERRACES = ((24, 37), (41, 43), (58, 50))  # The y and half width of each, from the top down.
# Where buildings stand, in the order that the plots fill. An offset of None is opposite the shaft.
_PLOTS = (
    *((0, 74), (-8, 58), (24, 58), (-16, 74), (-24, 58), (16, 74), (8, 58), (0, 41)),
    *((None, 74), (-16, 41), (16, 41), (-40, 58), (40, 58), (-32, 41), (32, 41), (-25, 24)),
)
_SUMMIT = (-6, 24)  # The position of the plot at the top of the hill.
_SOULS_PER_COTTAGE = 12  # A soul is a villager.
_SOULS_PER_STROLLER = 30
_STROLLERS = (  # The position and tunic ink of each villager who is drawn.
    *((8, 70, "water6"), (-16, 58, "blood6"), (8, 41, "gold7"), (-24, 70, "violet6")),
    *((16, 58, "bone8"), (-24, 41, "water6"), (32, 58, "fire6"), (-15, 24, "blood6")),
)
_PLANTS = ("pine", "oak", "barley", "pine", "oak")
_CROSSES = (  # For dead villagers: along the graveyard mound, then down the slopes.
    *((18, 21), (24, 21), (12, 22), (30, 22), (6, 24), (36, 25)),
    *((43, 34), (-42, 33), (48, 40), (-47, 39), (53, 46), (-52, 45)),
)
_HOME_ROOFS = {"cottage": "gold", "shelter": "rust"}  # The colour ramp of each sprite's roof.
_ROOF_RAMPS = ("gold", "rust", "steel", "dusk", "olive", "water", "bone")  # For recolouring.
_FLAG_INKS = ("blood6", "water7", "gold7", "violet7", "glow7", "bone9")
_STYLE_COUNT = len(_ROOF_RAMPS) * len(_FLAG_INKS) * len(_PLANTS)


class VillageScene(NamedTuple):
    """What is visible of a village. It is used as a cache key, so it omits invisible detail."""

    buildings: tuple[str, ...]  # The id of the building on each plot.
    landmark: str | None  # The id of the building unique to the player's class, on the summit.
    strollers: int  # How many villagers are drawn in the streets.
    graves: int  # How many are drawn for the run's dead or retired diggers (player characters).
    crosses: int  # How many are drawn for dead villagers.
    has_tale: bool  # Whether a speech bubble shows that a villager awaits the player's answer.
    style: int  # Chooses the roofs, the bunting and the trees.
    heir: Appearance | None  # A successor, who stands by the graves until they enter the mine.


def village_scene(game: Game, appearance: Appearance) -> VillageScene:
    save, run = game.save, game.run
    landmarks = {calling.landmark for calling in game.content.callings.values()}
    kinds = [kind for kind in save.machines if kind not in landmarks]
    cottages = ["cottage"] * min(ceil_div(save.village.population, _SOULS_PER_COTTAGE), 6)
    duplicates = [kind for kind in kinds if save.machines[kind].count > 1]
    is_new_heir = save.lineage and save.world.digger_at is None and not run.is_dead
    return VillageScene(
        # With more kinds than plots, the oldest are dropped, so that a new building always shows.
        buildings=(*kinds[-len(_PLOTS) :], *cottages, *duplicates)[: len(_PLOTS)],
        landmark=next((kind for kind in save.machines if kind in landmarks), None),
        strollers=min(ceil_div(save.village.population, _SOULS_PER_STROLLER), len(_STROLLERS)),
        graves=min(len(save.lineage) + run.is_dead, 4),
        # The square root keeps a plague from covering the hill in crosses at once.
        crosses=min(isqrt(run.villager_deaths), len(_CROSSES)),
        has_tale=bool(save.council.request) and not run.is_dead,
        style=save.appearance_seed % _STYLE_COUNT,
        heir=appearance if is_new_heir else None,
    )


def village_sprite(village: VillageScene, shaft_offset: int, daylight: int) -> Sprite:
    """Draw the village, with the shaft at x `shaft_offset`. A negative `daylight` darkens it."""
    canvas = Canvas(WIDTH, HEIGHT)
    canvas.paste(_bare_hill().image)
    _draw_graves(canvas, village)
    summit = _building_sprite(village.landmark) if village.landmark else outlined("scenery", "pine")
    roof_style = village.style % len(_ROOF_RAMPS)
    buildings = (_building_sprite(kind, roof_style) for kind in village.buildings)
    plant_names = islice(cycle(_PLANTS), village.style % len(_PLANTS), None)
    plants = (outlined("scenery", name) for name in plant_names)  # These fill the empty plots.
    plots = [(_SUMMIT, summit), *zip(_PLOTS, chain(buildings, plants), strict=False)]
    for (offset, y), occupant in sorted(plots, key=lambda plot: plot[0][1]):  # Back to front.
        canvas.stand(occupant, _CENTRE_X + (-shaft_offset if offset is None else offset), y + 1)
    for y, half_width in _TERRACES[1:]:
        bunting = _bunting(_FLAG_INKS[village.style % len(_FLAG_INKS)], 2 * half_width - 10)
        canvas.stamp(bunting, _CENTRE_X - bunting.width // 2, y + 2)
    canvas.stand(outlined("scenery", "windlass"), _CENTRE_X + shaft_offset, HEIGHT + 1)
    for x, y, tunic in _STROLLERS[: village.strollers]:
        canvas.stand(outlined("scenery", "villager", INKS[tunic]), _CENTRE_X + x, y + 4)
    if daylight:
        canvas.recolour(lighting(daylight))
    if village.heir:
        canvas.stand(small_digger(village.heir), _CENTRE_X + 12 + 7 * village.graves, 30)
    if village.has_tale:  # After the lighting, so that it shows by night too.
        x, y, _ = _STROLLERS[0]
        canvas.stand(outlined("scenery", "speech"), _CENTRE_X + x + 3, y - 3)
    return canvas.to_sprite()


def _draw_graves(canvas: Canvas, village: VillageScene) -> None:
    for offset, y in _CROSSES[: village.crosses]:
        canvas.stand(outlined("scenery", "cross"), _CENTRE_X + offset, y)
    for grave in range(village.graves):
        canvas.stand(outlined("scenery", "grave"), _CENTRE_X + 10 + 7 * grave, 29)


@lru_cache(maxsize=256)
def _building_sprite(kind: str, roof_style: int = 0) -> Sprite:
    drawn = outlined("buildings", name_or_fallback("buildings", kind, "workshop"))
    if kind not in _HOME_ROOFS:
        return drawn
    roof_ramp = _ROOF_RAMPS[(roof_style + (kind == "shelter")) % len(_ROOF_RAMPS)]
    return drawn.recoloured(swap_ramp(_HOME_ROOFS[kind], roof_ramp))


@lru_cache(maxsize=len(_FLAG_INKS) * len(_TERRACES))
def _bunting(ink_name: str, length: int) -> Sprite:
    return sprite("scenery", "bunting", INKS[ink_name]).repeated(length)


@lru_cache(maxsize=1)
def _bare_hill() -> Sprite:
    canvas = Canvas(WIDTH, HEIGHT)
    pen = ImageDraw.Draw(canvas.image)
    pen.ellipse((_CENTRE_X + 2, 19, _CENTRE_X + 39, 33), INKS["grass3"], INKS["grass4"])  # Mound.
    rng = Random(2)
    for top, half_width in _TERRACES:
        skyline = [(x, _slope_y(x - _CENTRE_X, top, half_width)) for x in range(WIDTH)]
        for drop, ink_name in ((0, "grass5"), (2, "grass4"), (9, "grass3")):
            slope = [(x, y + drop + rng.randrange(2) * (drop > 0)) for x, y in skyline]
            pen.polygon([*slope, (WIDTH, 200), (0, 200)], INKS[ink_name])
        street = sprite("scenery", "lane", INKS["soil5"]).repeated(2 * half_width - 8)
        canvas.stand(street, _CENTRE_X, top + 3)
        for side in (-1, 1):
            canvas.stand(sprite("scenery", "bush"), _CENTRE_X + side * (half_width + 5), top + 9)
    return canvas.to_sprite()


def _slope_y(offset: int, terrace_y: int, half_width: int) -> int:
    return terrace_y + round(sqrt(max(0, abs(offset) - half_width + 3) ** 3) / 3.5)
