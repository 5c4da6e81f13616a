"""The top of the cross-section: the village and the Maw, down to the turf."""

from functools import lru_cache
from typing import NamedTuple

from bot.art import underground, village
from bot.art.canvas import WIDTH, Canvas, Sprite, tiled
from bot.art.figure import Look, miniature
from bot.art.font import chip
from bot.art.omens import Portent, banner, draw_air
from bot.art.palette import INKS, lighting
from bot.art.siege import Field, Front, draw_distance, draw_siege
from bot.art.sky import Sky, backdrop, draw_treeline, rainfall
from bot.art.sprites import outlined, sprite
from bot.art.tiles import TILE
from bot.art.village import Village, hill

GROUND = 98
HEIGHT = GROUND + 6

ONE_FRONT = (Field(gate_x=122, ground=GROUND, columns=6, stride=84),)
TWO_FRONTS = (
    Field(gate_x=184, ground=GROUND, columns=3, stride=34),
    Field(gate_x=71, ground=GROUND, columns=3, stride=34, west=True),
)
_WINDLASS_X = underground.SHAFT_COLUMN * TILE + TILE // 2
_STATUS_INKS = {
    "calm": "grass7",
    "besieged": "gold7",
    "uneasy": "gold7",
    "no food": "fire6",
    "no water": "fire6",
    "danger": "fire6",
    "critical": "blood7",
    "fallen": "blood7",
}


class Scene(NamedTuple):
    """Only what shows, so that it stays equal from one press to the next."""

    day: int
    status: str  # The plight, or why the clock stands still.
    sky: Sky
    village: Village
    rocks: int
    fronts: tuple[Front, ...]  # East first.
    digger: Look | None  # While they stand by the windlass.
    is_torn: bool
    portent: Portent | None
    feat: str  # The name of one that is ready.


def draw(scene: Scene) -> Canvas:
    canvas, sky = Canvas(WIDTH, HEIGHT), scene.sky
    canvas.cover(backdrop(sky, GROUND))
    for front in scene.fronts:
        draw_distance(canvas, front, sky)
    draw_treeline(canvas, sky, GROUND)
    shaft = -village.SHAFT_OFFSET if len(scene.fronts) > 1 else village.SHAFT_OFFSET
    canvas.stand(hill(scene.village, shaft, sky.daylight), _WINDLASS_X - shaft, GROUND)
    for front in scene.fronts:
        draw_siege(canvas, front, sky.daylight)
    if scene.portent:
        draw_air(canvas, scene.portent, GROUND)
    if sky.rain:
        canvas.spray(rainfall(GROUND), 0, 0, INKS["steel7"])
    _draw_turf(canvas, scene)
    _draw_captions(canvas, scene)
    return canvas


def _draw_turf(canvas: Canvas, scene: Scene) -> None:
    canvas.stamp(_turf(scene.sky.daylight), 0, GROUND - 1)
    for x in (20, 141, 60, 5, 166, 41, 77, 152)[: scene.rocks]:
        canvas.stand(outlined("scenery", "rock"), x, GROUND + 4)
    mouth = _WINDLASS_X - TILE // 2
    canvas.fill(mouth, GROUND, TILE, HEIGHT - GROUND, INKS["soil0"])
    canvas.stamp(sprite("tiles", "ladder"), mouth, GROUND)
    if scene.digger:
        canvas.stand(miniature(scene.digger), _WINDLASS_X + 13, GROUND + 3)
    if scene.is_torn:
        canvas.stamp(underground.tear(), 0, HEIGHT - 1)


def _draw_captions(canvas: Canvas, scene: Scene) -> None:
    day = chip(f"Day {scene.day}")
    status = chip(scene.status.upper(), INKS[_STATUS_INKS.get(scene.status, "sky8")])
    canvas.stamp(day, 3, 3)
    canvas.stamp(status, 5 + day.width, 3)
    if scene.portent:
        plate = banner(scene.portent)
        canvas.stamp(plate, WIDTH - 3 - plate.width, 3)
    if scene.feat:
        canvas.stamp(chip(f"{scene.feat} ready", INKS["gold7"]), 3, 4 + status.height)


@lru_cache(maxsize=4)
def _turf(daylight: int) -> Sprite:
    turf = sprite("scenery", "turf", INKS["soil3"]).recoloured(lighting(daylight))
    return Sprite(tiled(turf.image, WIDTH, turf.height))
