"""Draws the Hold, a server's shared fortress: its keep, then a lane for each gate and its waves."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from random import Random

from PIL import Image

from bot.art.canvas import WIDTH, Canvas, Picture, Sprite, soft_oval, tiled
from bot.art.font import badge, label
from bot.art.landscape import DAWN, DOOM, NIGHT, Sky, backdrop, distant_maw, draw_treeline
from bot.art.omens import OmenSign, banner, draw_particles, omen_style
from bot.art.palette import CLEAR, INKS, Ink, mist, monochrome, nearest_ink, shade, swap_ramp
from bot.art.siege import COLUMN_WIDTH, Column, column, gate_sprite
from bot.art.sprites import outlined, sprite
from game.content import Content
from game.hold import siege, watches
from game.hold.forecast import Forecast
from game.state.hold import GateSide, Hold
from game.units import HP

_GROUND_Y, _LANE_HEIGHT = 78, 44
_HEIGHT = _GROUND_Y + 3 * _LANE_HEIGHT
_GATE_X, _KEEP_WIDTH = 50, 112
_TUNICS = ("water6", "blood6", "gold7", "violet6", "bone8", "fire6", "glow6")
_COLUMNS, _MAX_COLUMN_HEIGHT = 7, 26
_MAX_DEFENDERS_DRAWN = 14


@dataclass(frozen=True, slots=True)
class Pack:
    """A wave of monsters that is in sight."""

    omen: str  # The id of the omen that sets its colours. Empty for a plain wave.
    name: str
    waves_off: int  # How many waves away it is. Zero means that it is at the wall.
    gets_past: bool  # Whether it will eat through the wall.


@dataclass(frozen=True, slots=True)
class Lane:
    name: str
    columns: tuple[Column, ...]  # The wall, from the gate outwards. Material "" is drawn as stakes.
    is_gate_whole: bool
    is_gate_up: bool
    packs: tuple[Pack, ...]


@dataclass(frozen=True, slots=True)
class HoldScene:
    tier: int
    status: tuple[str, str]  # The status text and its ink name.
    sky: Sky
    defenders: int  # How many figures stand on the battlements.
    waves: tuple[int, int]  # How many waves have come, and how many there are in all.
    lanes: tuple[Lane, ...]


def hold_picture(content: Content, hold: Hold, forecast: Forecast) -> Picture:
    arrived = [wave for wave in hold.waves if wave.at <= hold.seconds]
    if hold.is_asleep:
        status, sky = ("ASLEEP", "sky8"), NIGHT
    elif hold.fell:
        status, sky = ("BREACHED", "blood7"), DOOM
    else:
        status = ("IN PERIL", "fire6") if forecast.falls else ("HOLDING", "grass7")
        sky = omen_style(arrived[-1].omen).sky if arrived else DAWN
    lanes = tuple(_lane(content, hold, forecast, side) for side in GateSide)
    defenders = min(hold.defenders, _MAX_DEFENDERS_DRAWN)
    waves = len(arrived), len(hold.waves)
    return _cached_picture(HoldScene(hold.tier, status, sky, defenders, waves, lanes))


def _lane(content: Content, hold: Hold, forecast: Forecast, side: GateSide) -> Lane:
    gate, columns = hold.gates[side], list[Column]()
    # Scaled so that `_COLUMNS` columns of plain wall would just stop the largest wave.
    per_column = max(map(siege.size, hold.waves)) * HP / _COLUMNS
    per_column = max(per_column, sum(gate.wall.values()) / _COLUMNS, 1)
    next_wave = next((wave for wave, _ in forecast.prospects if wave.gate is side), None)
    for work in sorted(gate.wall, key=lambda work: (watches.stops(content, next_wave, work), work)):
        hp = gate.wall[work]
        material, count = content.materials.get(work), ceil(hp / per_column)
        height = 10 + 4 * round(4 * hp / count / per_column)
        ink = nearest_ink(material.colour) if material else INKS["wood5"]
        columns += [Column(work if material else "", ink, min(height, _MAX_COLUMN_HEIGHT))] * count
    seconds = content.hold.siege.wave_seconds
    packs = tuple(
        Pack(
            wave.omen,
            content.omens[wave.omen].name if wave.omen else "the brood",
            max(0, ceil((wave.at - hold.seconds) / seconds)),
            shortfall > 0,
        )
        for wave, shortfall in forecast.prospects
        if wave.gate is side
    )
    is_whole = gate.hp >= siege.gate_hp(content, hold.tier)
    return Lane(side.value, tuple(columns[-_COLUMNS - 1 :]), is_whole, gate.hp > 0, packs)


@lru_cache(maxsize=8)
def _cached_picture(scene: HoldScene) -> Picture:
    gates = " ".join(map(_describe_lane, scene.lanes))
    alt = f"The Hold at tier {scene.tier}, {scene.status[0].lower()}. {gates}"
    return _draw(scene).to_picture("hold.png", alt)


def _describe_lane(lane: Lane) -> str:
    state = "has fallen" if not lane.is_gate_up else "is walled" if lane.columns else "is bare"
    waves = [f"{pack.name} is {'coming' if pack.waves_off else 'at it'}" for pack in lane.packs]
    return ", and ".join([f"The {lane.name} gate {state}", *waves]) + "."


def _draw(scene: HoldScene) -> Canvas:
    canvas, sky = Canvas(WIDTH, _HEIGHT), scene.sky
    canvas.paste(backdrop(sky, _GROUND_Y))
    canvas.relight(soft_oval(160, 150), 140, -30, monochrome("hide", -1))
    canvas.stamp(distant_maw(sky), 160, 14)
    draw_treeline(canvas, sky, _GROUND_Y)
    canvas.stamp(_keep(scene.defenders, sky.daylight), 0, 0)
    for number, lane in enumerate(scene.lanes):
        _draw_lane(canvas, lane, _GROUND_Y + number * _LANE_HEIGHT, sky.daylight)
    for pack in (pack for lane in scene.lanes for pack in lane.packs if not pack.waves_off):
        draw_particles(canvas, OmenSign(pack.omen, pack.name, is_here=True), _GROUND_Y)

    tier, (status, ink), (arrived, waves) = badge(f"Tier {scene.tier}"), scene.status, scene.waves
    wave = badge(f"Wave {arrived} of {waves}" if arrived else "Muster")
    canvas.stamp(tier, 3, 3)
    canvas.stamp(badge(status, INKS[ink]), 5 + tier.width, 3)
    canvas.stamp(wave, WIDTH - 3 - wave.width, 3)
    return canvas


def _draw_lane(canvas: Canvas, lane: Lane, top: int, daylight: int) -> None:
    ground = top + _LANE_HEIGHT - 5
    canvas.paste(_field(top, daylight), 0, top)
    wall_end_x = _GATE_X + len(lane.columns) * COLUMN_WIDTH - (2 if lane.is_gate_up else 14)
    for pack in reversed(lane.packs):
        _draw_pack(canvas, pack, (wall_end_x, 150, 204)[min(pack.waves_off, 2)], ground)
    is_chewed = any(not pack.waves_off for pack in lane.packs)
    for number, (material, ink, height) in enumerate(lane.columns):
        is_bitten = is_chewed and number == len(lane.columns) - 1
        shape = column(material, ink, height, is_bitten, False) if material else _stakes(height)
        canvas.stamp(shape, _GATE_X + number * COLUMN_WIDTH - 1, ground + 1 - shape.height)
    canvas.stand(gate_sprite(lane.is_gate_up, daylight), _GATE_X - 6, ground + 1)
    if not lane.is_gate_whole:
        canvas.stand(sprite("scenery", "flame"), _GATE_X - 6, ground - 10)
    canvas.stamp(badge(lane.name.upper()), 2, top + 4)
    if lane.packs:
        pack = lane.packs[0]
        plate = banner(OmenSign(pack.omen, pack.name, not pack.waves_off))
        verdict = label("short", INKS["blood7"]) if pack.gets_past else label("met", INKS["grass7"])
        canvas.stamp(plate, WIDTH - 3 - plate.width, top + 3)
        canvas.stamp(verdict, WIDTH - 6 - plate.width - verdict.width, top + 5)


def _draw_pack(canvas: Canvas, pack: Pack, x: int, ground: int) -> None:
    for right, up, size in (
        (44, 5, "whelp"),
        (14, 5, "brood"),
        (52, -1, "whelp"),
        (0, -2, "brood"),
    ):
        beast = outlined("hold", size)
        if skin_ramp := omen_style(pack.omen).maw_skin_ramp:
            beast = beast.recoloured(swap_ramp("hide", skin_ramp))
        if pack.waves_off > 1:
            beast = beast.recoloured(mist(INKS["hide3"]))
        canvas.stamp(beast, x + right, ground - up - beast.height)


@lru_cache(maxsize=8)
def _stakes(height: int) -> Sprite:
    """Return a flagged palisade, which stands for a defence made by a class's special action."""
    canvas = Canvas(COLUMN_WIDTH, height + 6)
    for x, drop in ((0, 8), (3, 0), (6, 7)):
        canvas.fill(x, drop, 1, height + 6, INKS["wood7"])
        canvas.fill(x + 1, drop + 2, 1, height + 6, INKS["wood4"])
    canvas.fill(4, 0, 4, 4, INKS["gold7"])
    canvas.fill(0, height, COLUMN_WIDTH, 1, INKS["bone6"])
    return canvas.to_sprite().outlined()


@lru_cache(maxsize=6)
def _field(top: int, daylight: int) -> Image.Image:
    """Return a lane's background: trodden grass, with the fortress wall at its west end."""
    canvas, rng = Canvas(WIDTH, _LANE_HEIGHT, shade(INKS["grass4"], daylight)), Random(top)
    canvas.fill(0, 0, WIDTH, 2, shade(INKS["grass2"], daylight))
    canvas.fill(0, _LANE_HEIGHT - 11, WIDTH, 9, shade(INKS["soil4"], daylight))
    canvas.fill(0, _LANE_HEIGHT - 2, WIDTH, 2, shade(INKS["soil2"], daylight))
    for _ in range(150):
        x, y = rng.randrange(WIDTH), rng.randrange(3, _LANE_HEIGHT - 3)
        ink = INKS["soil5" if y >= _LANE_HEIGHT - 11 else rng.choice(("grass3", "grass5"))]
        canvas.fill(x, y, 2, 1, shade(ink, daylight))
    for _ in range(4):
        canvas.stand(sprite("scenery", "bush"), rng.randrange(70, WIDTH), rng.randrange(12, 24))
    canvas.paste(_masonry(_GATE_X - 10, _LANE_HEIGHT, shade(INKS["stone4"], daylight)))
    canvas.fill(0, 0, _GATE_X - 10, 1, shade(INKS["stone6"], daylight))
    canvas.fill(_GATE_X - 10, 0, 1, _LANE_HEIGHT, INKS["stone1"])
    canvas.stand(sprite("hold", "window"), 18, 33)
    return canvas.image


@lru_cache(maxsize=4)
def _keep(defenders: int, daylight: int) -> Sprite:
    canvas = Canvas(_KEEP_WIDTH, _GROUND_Y)
    for x, width, top, tone in ((30, 36, 36, 4), (0, 104, 60, 5), (4, 18, 44, 6), (88, 20, 46, 6)):
        is_battlement = x == 0
        if is_battlement:
            for number in range(defenders):
                figure = outlined("scenery", "villager", INKS[_TUNICS[number % len(_TUNICS)]])
                canvas.stand(figure, 26 + number * 5 % 14 * 9 // 2, top)
        tower = Canvas(width, _GROUND_Y - top)
        tower.paste(_masonry(width, _GROUND_Y - top, shade(INKS[f"stone{tone}"], daylight)))
        for notch in range(3, width - 3, 6):
            tower.fill(notch, 0, 3, 3, CLEAR)
        canvas.stamp(tower.to_sprite().outlined(), x - 1, top - 1)
        if not is_battlement:
            canvas.stand(sprite("hold", "window"), x + width // 2, top + 14)
            canvas.stand(outlined("hold", "flag"), x + width // 2 + 4, top + 1)
    return canvas.to_sprite()


def _masonry(width: int, height: int, ink: Ink) -> Image.Image:
    return tiled(sprite("tiles", "wall", ink).image, width, height)
