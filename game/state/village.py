"""The sections of a save about the village: its supplies, people, tales, machines and refuge.

A soul is a villager. Times are in game seconds, and a `day` is a value of `Run.days_survived`.
A dawn begins each day. The Maw is the besieging monster, and a breach is when it breaks in.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from game.state.ids import AnswerId, SceneId
from game.units import DAY, Count, Permille, Positive

MAX_SOULS = 1_000_000
MAX_BUILDING_COUNT = 1_000


@dataclass(slots=True)
class Supply:
    """The stock of food or of water, in `RATION` sub-units."""

    meter: Count  # the digger's personal supply, which the village never draws on
    stored: Count  # the amount in the silo or the water tower
    well: Count = 0  # the amount in the well; always zero for food
    unmet: Count = 0  # rations that the village needed today and did not get
    short: bool = False  # whether the village went without in the last simulated second


@dataclass(slots=True)
class Survival:
    food: Supply
    water: Supply


class Judgement(StrEnum):
    """Why the village did or did not grow at dawn. Only a thriving village has births."""

    NONE = ""
    THRIVING = auto()
    EMPTY = auto()  # nobody is left
    MOURNING = auto()  # the Maw broke through the gate recently
    FOOD = auto()  # too little food is in store
    WATER = auto()  # too little water is in store
    CROWDED = auto()  # no housing is free
    GOING_DOWN = auto()  # villagers have begun to move into the refuge
    UNSAFE = auto()  # the Maw's threat level is "danger"
    COLD = auto()  # a hearth is not burning, so villagers leave
    TERROR = auto()  # the Maw's threat level is "critical"


@dataclass(slots=True)
class Village:
    population: Annotated[int, Field(ge=0, le=MAX_SOULS)]
    peak: Count = 0  # the highest population so far, counting those in the refuge
    births_due: Permille = 0  # the fraction of a birth that is carried to the next dawn
    deaths_due: Permille = 0  # the fraction of a death from hunger that is carried over
    judgement: Judgement = Judgement.NONE  # made at the last dawn
    change: int = 0  # souls gained or lost by that judgement
    mourning_until: Count = 0  # the first day on which the village may grow again after a breach
    dry_seconds: Annotated[int, Field(ge=0, lt=DAY)] = 0  # part of a day without rations
    dry_streak: Count = 0  # consecutive full days without rations, each of which kills villagers
    ritual_days: Count = 0  # days on which the last ritual will still kill villagers


@dataclass(slots=True)
class PendingOutcome:
    """The delayed consequence of an answer to a tale. Its outcome is drawn when it is due."""

    answer: AnswerId
    day: Count  # when it is due
    asked_day: Count  # when the scene opened; the size of its gifts and losses goes by that day
    # Never saved. It is set on a copy of the save, to force one outcome in a preview.
    outcome: Annotated[Count | None, Field(exclude=True)] = None


@dataclass(slots=True)
class Sequel:
    scene: SceneId
    day: Count  # the earliest day on which the scene may open


@dataclass(slots=True)
class Council:
    """Progress with the elder's goals and tales (scenes with a choice)."""

    goal: Count = 0  # how many of the elder's goals are done
    request: SceneId = ""  # the scene that is waiting for an answer
    asked_day: Count = 0  # when that scene opened, which fixes its amounts
    request_day: Count = 0  # when that scene expires and the next one opens
    last_request: SceneId = ""  # the previous scene
    fulfilled: Count = 0  # how many scenes have been answered
    told: list[SceneId] = field(default_factory=list)  # scenes that were answered or expired
    upshots: list[PendingOutcome] = field(default_factory=list)  # consequences that are yet to come
    sequels: list[Sequel] = field(default_factory=list)  # follow-up scenes, the earliest first


@dataclass(slots=True)
class Machine:
    """All the buildings of one kind. They share one tank of fuel and inputs."""

    count: Annotated[int, Field(ge=1, le=MAX_BUILDING_COUNT)] = 1
    working: Annotated[int, Field(ge=0, le=MAX_BUILDING_COUNT)] = 0  # how many are on and crewed
    charge: Count = 0  # running time left in the tank, in ticks (thousandths of a second)
    progress: Count = 0  # how much of the current load is done, in thousandths of a tick
    on: bool = True
    dry_at: Count = 0  # when the tank last ran empty, on the run's clock; zero for never


@dataclass(slots=True)
class CraftOrder:
    batches: Positive  # how many are still to be crafted
    batch_seconds: Positive
    progress: Count = 0  # seconds spent on the current batch


@dataclass(slots=True)
class Refuge:
    """Halls cut below the mine, where villagers shelter so as to outlive the run."""

    halls: Annotated[int, Field(ge=0, le=1_000)] = 0  # how many are finished
    cutting: list[Count] = field(default_factory=list)  # the completion day of each unfinished hall
    souls: Annotated[int, Field(ge=0, le=MAX_SOULS)] = 0
    first_day: Count = 0  # when the first villager went down; zero if none has
    history: list[Count] = field(default_factory=list)  # `souls` at each dawn since `first_day`
    lost: Count = 0  # souls killed by breaches while the door was open
    # The next two are the player's standing orders. Each is None until the player has chosen.
    is_sending: bool | None = None  # send villagers down at each dawn
    seals_at_breach: bool | None = None  # seal the door if the Maw breaks through the gate
    is_sealed: bool = False
