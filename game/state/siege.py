"""The sections of a save about the Maw, the monster that eats the village's wall, and its omens.

An omen is a few days on which the Maw behaves differently. Its trial is the work that the player
is asked to do for it. A `day` is a value of `Run.days_survived`. A value in sub-units is hit points
multiplied by `game.units.HP`.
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
    """A kind of work that an omen can ask for. Each comment says what is counted."""

    OFFERED = auto()  # times that the player paid for the omen's offering
    RAISED = auto()  # blocks of wall
    DUG = auto()  # tiles
    GATHERED = auto()  # shifts (units of work by hand) spent on gathering
    CRAFTED = auto()  # batches
    EXPLORED = auto()  # chambers entered in the cave Black Hollow
    KEPT = auto()  # goods in store when the omen ends


@dataclass(slots=True)
class Trial:
    """Work done for one omen, counted from the end of the previous omen to the end of this one."""

    id: OmenId
    day: Count  # when the omen begins
    done: dict[OmenWork, Count] = field(default_factory=dict)


@dataclass(slots=True)
class MetOmen:
    id: OmenId
    day: Count  # when the omen began
    score: Count  # the trial's score, in percent
    marks: Count  # the grade that the score earned: each mark lowers the Maw's bite


@dataclass(slots=True)
class Omens:
    first_day: Count = 0  # no omen begins earlier; set for runs older than the omen feature
    trial: Trial | None = None
    met: list[MetOmen] = field(default_factory=list)  # the omens that are over
