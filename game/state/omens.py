"""The omens that a line has met, and the trial that is open."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from game.state.ids import ids
from game.units import Count

OmenId = Annotated[str, ids("omens")]


class Way(StrEnum):
    """A way to answer an omen, each through another system. A comment says what is counted."""

    OFFERED = auto()  # times that the omen's own deal is made
    RAISED = auto()  # blocks of wall
    DUG = auto()  # tiles
    GATHERED = auto()  # shifts
    CRAFTED = auto()  # batches
    EXPLORED = auto()  # chambers of Black Hollow
    KEPT = auto()  # goods in store as the omen ends


@dataclass(slots=True)
class Trial:
    """It opens as one omen ends and is judged as the next does, so all work counts for one."""

    id: OmenId
    day: Count  # on which its omen begins
    done: dict[Way, Count] = field(default_factory=dict)


@dataclass(slots=True)
class MetOmen:
    id: OmenId
    day: Count
    score: Count  # percent
    marks: Count


@dataclass(slots=True)
class Omens:
    first_day: Count = 0  # none comes sooner, for a run that began before there were any
    trial: Trial | None = None
    met: list[MetOmen] = field(default_factory=list)
