"""The sections of a save about the Maw, the monster that eats the village's wall, and its omens.

An omen is a few days on which the Maw behaves differently. The player chooses one of its two
answers, and works on it. A `day` is a value of `Run.days_survived`. A value in sub-units is hit
points multiplied by `game.units.HP`.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from game.state.ids import MaterialId, Materials, OmenId, WallId
from game.units import Count, Permille, Positive


@dataclass(slots=True)
class Layer:
    material: MaterialId
    hp: Positive  # left in the whole layer, in `HP` sub-units
    block_hp: Positive  # the HP of one undamaged block, in sub-units


class Side(StrEnum):
    EAST = auto()
    WEST = auto()


class Threat(StrEnum):
    CALM = auto()
    UNEASY = auto()
    DANGER = auto()
    CRITICAL = auto()


@dataclass(slots=True)
class Front:
    """One side of the village that is under attack: layers of wall, with a gate behind them."""

    side: Side
    walk_seconds: Count  # game seconds until the Maw reaches the wall
    gate_hp: Count  # in `HP` sub-units; zero is a breach, which kills the digger
    layers: list[Layer] = field(default_factory=list)  # outermost first
    threat_state: Threat = Threat.CALM  # how close a breach is


@dataclass(slots=True)
class Maw:
    fronts: Annotated[list[Front], Field(min_length=1, max_length=2)]  # east, then any west
    bite: Annotated[int, Field(ge=1, le=10**12)]  # HP eaten per game day, before any modifier
    familiarity: dict[MaterialId, Permille] = field(default_factory=dict)  # added eating speed
    chewed: Materials = field(default_factory=dict)  # bite × seconds spent today, by material
    breaches: Count = 0  # times that it has broken through a gate


@dataclass(slots=True)
class StandingOrders:
    """The player's orders for the wall that villagers raise by themselves at each dawn."""

    unlocked: bool = False
    materials: list[WallId] = field(default_factory=list)  # what they may build with
    reserve: Count = 0  # how much of each material they leave in store


class OmenWork(StrEnum):
    """A kind of work that an omen's answer can ask for. Each comment says what is counted."""

    OFFERED = auto()  # times that the player paid for the answer's offering
    RAISED = auto()  # blocks of wall
    DUG = auto()  # tiles
    GATHERED = auto()  # shifts (units of work by hand) spent on gathering
    CRAFTED = auto()  # batches


class Reward(StrEnum):
    """What an omen's answer brings. Each omen has one answer for each."""

    TIME = auto()  # the Maw's growth is set back
    SOULS = auto()  # villagers arrive


@dataclass(slots=True)
class CurrentOmen:
    """The omen that can be answered, from the end of the previous one until its own end."""

    id: OmenId
    day: Count  # when the omen begins
    chosen: Reward | None = None
    done: Count = 0  # work on the chosen answer
    is_lifted: bool = False  # an offering has cancelled the omen's effects
    min_score: Count = 0  # the percent that an older version's save had earned before its upgrade


@dataclass(slots=True)
class MetOmen:
    id: OmenId
    day: Count  # when the omen began
    score: Count  # the percent of the chosen answer that was done
    setback_seconds: Count = 0  # the game time of the Maw's growth that it undid
    souls: Count = 0  # the villagers that it brought


@dataclass(slots=True)
class Omens:
    first_day: Count = 0  # no omen begins earlier; set for runs older than the omen feature
    current: CurrentOmen | None = None
    met: list[MetOmen] = field(default_factory=list)  # the omens that are over
