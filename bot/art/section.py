"""The cross-section: the village and the Maw above, the mine below."""

from dataclasses import dataclass
from functools import lru_cache

from bot.art import underground, village
from bot.art.canvas import Canvas, Sprite, tiled
from bot.art.figure import Look, miniature
from bot.art.font import chip
from bot.art.omens import Portent, banner, draw_air
from bot.art.palette import INKS, lighting
from bot.art.refuge import Shelter, inset
from bot.art.rooms import Finds, draw_finds
from bot.art.siege import Field, Front, draw_distance, draw_siege
from bot.art.sky import WIDTH, Sky, backdrop, rainfall, treeline
from bot.art.sprites import outlined, sprite
from bot.art.tiles import TILE
from bot.art.underground import Mine, draw_gauge, draw_mine
from bot.art.village import Village, hill
from game.grid import SHAFT_X

GROUND = 98
MINE_TOP = GROUND + 6
HEIGHT = MINE_TOP + underground.HEIGHT

_WINDLASS_X = underground.SHAFT_COLUMN * TILE + TILE // 2
_ONE_FRONT = (Field(gate_x=122, ground=GROUND, columns=6, stride=84),)
_TWO_FRONTS = (
    Field(gate_x=184, ground=GROUND, columns=3, stride=34),
    Field(gate_x=71, ground=GROUND, columns=3, stride=34, west=True),
)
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


@dataclass(frozen=True, slots=True)
class Scene:
    day: int
    status: str  # The plight, or why the clock stands still.
    sky: Sky
    village: Village
    rocks: int
    fronts: tuple[Front, ...]  # East first.
    mine: Mine
    look: Look
    alive: bool
    finds: Finds
    portent: Portent | None = None
    feat: str = ""  # The name of one that is ready.
    shelter: Shelter | None = None


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    _draw_surface(canvas, scene)
    draw_mine(canvas, scene.mine, scene.look if scene.alive else None, MINE_TOP)
    draw_gauge(canvas, scene.mine, scene.look, MINE_TOP)
    draw_finds(canvas, scene.finds, scene.mine, MINE_TOP)
    if scene.shelter:
        canvas.stand(inset(scene.shelter), underground.WIDTH - 38, HEIGHT - 21)
    _draw_turf(canvas, scene)

    canvas.stamp(chip(f"Day {scene.day}"), 3, 3)
    status = chip(scene.status.upper(), INKS[_STATUS_INKS.get(scene.status, "sky8")])
    canvas.stamp(status, 5 + chip(f"Day {scene.day}").width, 3)
    if scene.portent:
        plate = banner(scene.portent)
        canvas.stamp(plate, WIDTH - 3 - plate.width, 3)
    if scene.feat:
        canvas.stamp(chip(f"{scene.feat} ready", INKS["gold7"]), 3, 4 + status.height)
    depth = scene.mine.level
    canvas.stamp(chip(f"{depth} m · {scene.mine.stratum_at(depth).name}"), 3, HEIGHT - 16)
    return canvas


def _draw_surface(canvas: Canvas, scene: Scene) -> None:
    sky = scene.sky
    two_fronts = len(scene.fronts) > 1
    fronts = list(zip(_TWO_FRONTS if two_fronts else _ONE_FRONT, scene.fronts, strict=False))
    canvas.cover(backdrop(sky, GROUND))
    for field, front in fronts:
        draw_distance(canvas, field, front, sky)
    canvas.stand(treeline(sky), WIDTH // 2, GROUND)
    shaft = -village.SHAFT_OFFSET if two_fronts else village.SHAFT_OFFSET
    canvas.stand(hill(scene.village, shaft, sky.daylight), _WINDLASS_X - shaft, GROUND)
    for field, front in fronts:
        draw_siege(canvas, field, front, sky.daylight)
    if scene.portent:
        draw_air(canvas, scene.portent, GROUND)
    if sky.rain:
        canvas.spray(rainfall(GROUND), 0, 0, INKS["steel7"])


def _draw_turf(canvas: Canvas, scene: Scene) -> None:
    left, top = scene.mine.window()
    canvas.stamp(_turf(scene.sky.daylight), 0, GROUND - 1)
    for x in (20, 141, 60, 5, 166, 41, 77, 152)[: scene.rocks]:
        canvas.stand(outlined("scenery", "rock"), x, GROUND + 4)
    mouth = _WINDLASS_X - TILE // 2
    canvas.fill(mouth, GROUND, TILE, MINE_TOP - GROUND, INKS["soil0"])
    canvas.stamp(sprite("tiles", "ladder").cropped(0, 0, TILE, 6), mouth, GROUND)
    if scene.alive and not (scene.mine.digger or scene.village.heir):
        canvas.stand(miniature(scene.look), _WINDLASS_X + 13, GROUND + 3)
    if top > 0 or left + underground.SHAFT_COLUMN != SHAFT_X:
        canvas.stamp(_tear(), 0, MINE_TOP - 1)


@lru_cache(maxsize=4)
def _turf(daylight: int) -> Sprite:
    turf = sprite("scenery", "turf", INKS["soil3"]).recoloured(lighting(daylight))
    return Sprite.of(tiled(turf.image, WIDTH, turf.height))


@lru_cache(maxsize=1)
def _tear() -> Sprite:
    """Marks the rock left out between the surface and the window."""
    tear = sprite("scenery", "tear", INKS["soil3"])
    return Sprite.of(tiled(tear.image, underground.WIDTH, tear.height))
