"""Draws the top half of the main picture: the sky, the village and the Maw (the monster)."""

from functools import lru_cache
from typing import NamedTuple

from bot.art import mine_window, village
from bot.art.canvas import WIDTH, Canvas, Sprite
from bot.art.font import badge
from bot.art.landscape import Sky, backdrop, draw_treeline, rain_mask
from bot.art.omens import (
    OmenReward,
    OmenSign,
    banner,
    draw_newcomers,
    draw_particles,
    reward_caption,
)
from bot.art.palette import INKS, lighting
from bot.art.siege import FrontLayout, FrontScene, draw_behind_trees, draw_siege
from bot.art.sprites import Appearance, outlined, small_digger, sprite
from bot.art.tiles import TILE
from bot.art.village import VillageScene, village_sprite

GROUND = 98  # The ground's y coordinate.
HEIGHT = GROUND + 6

ONE_FRONT = (FrontLayout(gate_x=122, ground=GROUND, max_columns=6, max_maw_distance=84),)
TWO_FRONTS = (
    FrontLayout(gate_x=184, ground=GROUND, max_columns=3, max_maw_distance=34),
    FrontLayout(gate_x=71, ground=GROUND, max_columns=3, max_maw_distance=34, west=True),
)
_WINDLASS_X = mine_window.SHAFT_COLUMN * TILE + TILE // 2  # The winch over the mine shaft.
_STATUS_INKS = {
    "calm": "grass7",
    **dict.fromkeys(("besieged", "uneasy"), "gold7"),
    **dict.fromkeys(("no food", "no water", "danger"), "fire6"),
    **dict.fromkeys(("critical", "fallen"), "blood7"),
}


class SurfaceScene(NamedTuple):
    """What is visible on the surface. It is used as a cache key, so it omits invisible detail."""

    day: int
    status: str  # A key of `_STATUS_INKS`, "paused", or "away" (on an expedition).
    sky: Sky
    village: VillageScene
    rocks: int  # How many loose rocks are left to gather.
    fronts: tuple[FrontScene, ...]  # The sides that the Maw attacks, east first.
    digger: Appearance | None  # None unless the digger is standing by the windlass.
    has_gap: bool  # Whether the view of the mine has scrolled away, so that it does not join on.
    omen: OmenSign | None  # The present or coming event that changes the rules, if any.
    omen_reward: OmenReward
    ready_feat: str  # The name of the digger's special action if it is ready, or else empty.


def draw(scene: SurfaceScene) -> Canvas:
    canvas, sky = Canvas(WIDTH, HEIGHT), scene.sky
    canvas.paste(backdrop(sky, GROUND))
    for front in scene.fronts:
        draw_behind_trees(canvas, front, sky)
    draw_treeline(canvas, sky, GROUND)
    shaft_offset = -village.SHAFT_OFFSET if len(scene.fronts) > 1 else village.SHAFT_OFFSET
    houses = village_sprite(scene.village, shaft_offset, sky.daylight)
    canvas.stand(houses, _WINDLASS_X - shaft_offset, GROUND)
    for front in scene.fronts:
        draw_siege(canvas, front, sky.daylight)
    if scene.omen:
        draw_particles(canvas, scene.omen, GROUND)
    if sky.rain:
        canvas.fill_mask(rain_mask(GROUND), 0, 0, INKS["steel7"])
    _draw_ground(canvas, scene)
    _draw_captions(canvas, scene)
    return canvas


def _draw_ground(canvas: Canvas, scene: SurfaceScene) -> None:
    canvas.stamp(_turf(scene.sky.daylight), 0, GROUND - 1)
    for x in (20, 141, 60, 5, 166, 41, 77, 152)[: scene.rocks]:
        canvas.stand(outlined("scenery", "rock"), x, GROUND + 4)
    shaft_x = _WINDLASS_X - TILE // 2
    canvas.fill(shaft_x, GROUND, TILE, HEIGHT - GROUND, INKS["soil0"])
    canvas.stamp(sprite("tiles", "ladder"), shaft_x, GROUND)
    draw_newcomers(canvas, scene.omen_reward.souls, _WINDLASS_X - 16, HEIGHT - 1)
    if scene.digger:
        canvas.stand(small_digger(scene.digger), _WINDLASS_X + 13, GROUND + 3)
    if scene.has_gap:
        canvas.stamp(mine_window.gap_line(), 0, HEIGHT - 1)


def _draw_captions(canvas: Canvas, scene: SurfaceScene) -> None:
    day = badge(f"Day {scene.day}")
    status = badge(scene.status.upper(), INKS[_STATUS_INKS.get(scene.status, "sky8")])
    canvas.stamp(day, 3, 3)
    canvas.stamp(status, 5 + day.width, 3)
    if scene.omen:
        plate = banner(scene.omen)
        canvas.stamp(plate, WIDTH - 3 - plate.width, 3)
    if caption := reward_caption(scene.omen_reward):
        canvas.stamp(caption, WIDTH - 3 - caption.width, 4 + status.height)
    if scene.ready_feat:
        canvas.stamp(badge(f"{scene.ready_feat} ready", INKS["gold7"]), 3, 4 + status.height)


@lru_cache(maxsize=4)
def _turf(daylight: int) -> Sprite:
    return sprite("scenery", "turf", INKS["soil3"]).recoloured(lighting(daylight)).repeated(WIDTH)
