"""Reads the state of the Hold (a server's shared fortress) into its picture and alt text."""

from functools import lru_cache
from math import ceil

from bot.art.canvas import Picture
from bot.art.hold_drawing import HoldScene, Lane, Pack, draw
from bot.art.landscape import DAWN, DOOM, NIGHT
from bot.art.omens import omen_style
from bot.art.palette import INKS, nearest_ink
from bot.art.siege import Column
from game.content import Content
from game.hold import siege, watches
from game.hold.forecast import Forecast
from game.state.hold import GateSide, Hold
from game.units import HP

_COLUMNS, _TALLEST = 7, 26
_MOST_DEFENDERS = 14


def hold_picture(content: Content, hold: Hold, ahead: Forecast) -> Picture:
    come = [wave for wave in hold.waves if wave.at <= hold.seconds]
    if hold.is_asleep:
        status, sky = ("ASLEEP", "sky8"), NIGHT
    elif hold.fell:
        status, sky = ("BREACHED", "blood7"), DOOM
    else:
        status = ("IN PERIL", "fire6") if ahead.falls else ("HOLDING", "grass7")
        sky = omen_style(come[-1].omen).sky if come else DAWN
    lanes = tuple(_lane(content, hold, ahead, quarter) for quarter in GateSide)
    defenders = min(hold.defenders, _MOST_DEFENDERS)
    return _drawn(HoldScene(hold.tier, status, sky, defenders, (len(come), len(hold.waves)), lanes))


def _lane(content: Content, hold: Hold, ahead: Forecast, quarter: GateSide) -> Lane:
    gate, columns = hold.gates[quarter], list[Column]()
    # A wall that would stop the largest wave, if it were plain, fills the field.
    per_column = max(map(siege.size, hold.waves)) * HP / _COLUMNS
    per_column = max(per_column, sum(gate.wall.values()) / _COLUMNS, 1)
    met = next((wave for wave, _ in ahead.prospects if wave.gate is quarter), None)
    for work in sorted(gate.wall, key=lambda work: (watches.stops(content, met, work), work)):
        hp = gate.wall[work]
        material, count = content.materials.get(work), ceil(hp / per_column)
        height = 10 + 4 * round(4 * hp / count / per_column)
        ink = nearest_ink(material.colour) if material else INKS["wood5"]
        columns += [Column(work if material else "", ink, min(height, _TALLEST))] * count
    seconds = content.hold.siege.wave_seconds
    packs = tuple(
        Pack(
            wave.omen,
            content.omens[wave.omen].name if wave.omen else "the brood",
            max(0, ceil((wave.at - hold.seconds) / seconds)),
            not short,
        )
        for wave, short in ahead.prospects
        if wave.gate is quarter
    )
    is_whole = gate.hp >= siege.gate_hp(content, hold.tier)
    return Lane(quarter.value, tuple(columns[-_COLUMNS - 1 :]), is_whole, gate.hp > 0, packs)


@lru_cache(maxsize=8)
def _drawn(scene: HoldScene) -> Picture:
    gates = " ".join(map(_in_words, scene.lanes))
    alt = f"The Hold at tier {scene.tier}, {scene.status[0].lower()}. {gates}"
    return draw(scene).to_picture("hold.png", alt)


def _in_words(lane: Lane) -> str:
    state = "has fallen" if not lane.is_standing else "is walled" if lane.columns else "is bare"
    waves = [f"{pack.name} is {'coming' if pack.waves_off else 'at it'}" for pack in lane.packs]
    return ", and ".join([f"The {lane.name} gate {state}", *waves]) + "."
