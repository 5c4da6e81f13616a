"""The sections of the save that the systems own.

A field with no default starts from the tables; the loader fills a missing one from a new run.
Every moment is a reading of `Clock.seconds`.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer

from game.grid import SHAFT_X, TILES
from game.state.ids import (
    AnswerId,
    BuildingId,
    LookId,
    MaterialId,
    Materials,
    PerkId,
    SceneId,
    SkillId,
    WallId,
    ids,
)
from game.state.run import Cause
from game.units import DAY, WHOLE, Count, Permille, Positive

DEEPER = "deeper"
"""The dig goal that is not a material."""

RUBBLE = "rubble"
"""The tile that is not a material or a discovery."""

MOST_SOULS, MOST_OF_A_BUILDING, MOST_NODES = 1_000_000, 1_000, 7

Tile = Annotated[str, ids("materials", "discoveries", also=(RUBBLE,))]
Position = Annotated[int, Field(ge=0, lt=TILES)]


def _from_hex(text: object) -> int:
    return int(str(text)[: TILES // 4], 16)


def _to_hex(tiles: int) -> str:
    return f"{tiles:x}"


StoredTileSet = Annotated[
    int, BeforeValidator(_from_hex), Field(ge=0), PlainSerializer(_to_hex, return_type=str)
]


@dataclass(slots=True)
class Seeds:
    terrain: Annotated[int, Field(ge=0, lt=2**30)]
    luck: int = field(repr=False)  # never shown or exported


@dataclass(slots=True)
class Clock:
    pace: Annotated[int, Field(ge=1, le=100_000)]
    seconds: Count = 0  # all that has been simulated
    day_seconds: Annotated[int, Field(ge=0, le=DAY)] = 0  # a whole day means a dawn is owed
    is_paused: bool = False


@dataclass(slots=True)
class Hands:
    shift_seconds: Count  # rest banked towards shifts
    rocks: Count  # left on the surface
    live_seconds: Count = 0  # worked by hand: the clock of the weather
    glare_seconds: Count = 0  # worked by hand since the last surge


@dataclass(slots=True)
class World:
    # A set of tiles has more digits than Python will print.
    dug: StoredTileSet = field(default=0, repr=False)
    rubble: StoredTileSet = field(default=0, repr=False)  # dug tiles that must be cleared again
    digger_at: Position | None = None  # None on the surface
    surface_x: Count = SHAFT_X
    mined: Materials = field(default_factory=dict)  # tiles of each material: the key of its yield


@dataclass(slots=True)
class Tasks:
    """The queue in columns, which load and dump several times faster than a record per task."""

    positions: list[Position] = field(default_factory=list)
    tiles: list[Tile] = field(default_factory=list)
    progress: Count = 0  # seconds spent on the head
    goal: Annotated[str, ids("materials", also=(DEEPER,))] = DEEPER


@dataclass(slots=True)
class Supply:
    """Food or water, in sub-units. `stored` is the silo or the tower; only water has a well."""

    meter: Count
    stored: Count
    well: Count = 0
    unmet: Count = 0  # of the village's rations today
    short: bool = False  # the village went without in the last second


@dataclass(slots=True)
class Survival:
    food: Supply
    water: Supply


class Judgement(StrEnum):
    """What decided the elders' last verdict."""

    NONE = ""
    THRIVING = auto()
    EMPTY = auto()
    MOURNING = auto()
    FOOD = auto()
    WATER = auto()
    CROWDED = auto()
    GOING_DOWN = auto()
    UNSAFE = auto()
    COLD = auto()
    TERROR = auto()


@dataclass(slots=True)
class Village:
    population: Annotated[int, Field(ge=0, le=MOST_SOULS)]
    peak: Count = 0
    births_due: Permille = 0  # the part of a soul carried to the next dawn
    deaths_due: Permille = 0
    judgement: Judgement = Judgement.NONE
    change: int = 0  # at the last verdict
    mourning_until: Count = 0  # the first day that may see growth again
    dry_seconds: Annotated[int, Field(ge=0, lt=DAY)] = 0  # carried towards the next dry day
    dry_streak: Count = 0
    ritual_days: Count = 0  # of losses still to come


@dataclass(slots=True)
class Upshot:
    """Something is to come of an answer. What, is drawn on the day."""

    answer: AnswerId
    day: Count
    asked_day: Count
    # Set only on a copy, to try one outcome whatever the draw.
    outcome: Annotated[Count | None, Field(exclude=True)] = None


@dataclass(slots=True)
class Sequel:
    scene: SceneId
    day: Count  # the first on which it may come


@dataclass(slots=True)
class Council:
    """The village's dealings with the digger."""

    goal: Count = 0  # links of the elder's chain that are done
    request: SceneId = ""  # the open scene of a tale
    asked_day: Count = 0  # when it came, which fixes its figures
    request_day: Count = 0  # when the open one lapses, and the next one comes
    last_request: SceneId = ""
    fulfilled: Count = 0  # scenes answered
    told: list[SceneId] = field(default_factory=list)  # answered or lapsed
    upshots: list[Upshot] = field(default_factory=list)
    sequels: list[Sequel] = field(default_factory=list)  # the earliest first
    scout_depth: Count = 0  # as the scout found it: it fixes the visit's offers
    offers_taken: list[Count] = field(default_factory=list)


@dataclass(slots=True)
class Machine:
    """All the buildings of one kind. They share a tank."""

    count: Annotated[int, Field(ge=1, le=MOST_OF_A_BUILDING)] = 1
    working: Annotated[int, Field(ge=0, le=MOST_OF_A_BUILDING)] = 0  # switched on, with a crew
    charge: Count = 0  # idle ticks in the tank
    progress: Count = 0
    on: bool = True
    dry_at: Count = 0


@dataclass(slots=True)
class Order:
    """Batches of one recipe."""

    batches: Positive
    batch_seconds: Positive
    progress: Count = 0


@dataclass(slots=True)
class Layer:
    material: MaterialId
    hp: Positive  # sub-units, as is `block_hp`
    block_hp: Positive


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
    side: Side
    walk_seconds: Count
    gate_hp: Count  # sub-units; zero is a breach
    layers: list[Layer] = field(default_factory=list)  # outermost first
    threat_state: Threat = Threat.CALM


@dataclass(slots=True)
class Maw:
    fronts: Annotated[list[Front], Field(min_length=1, max_length=2)]
    bite: Annotated[int, Field(ge=1, le=10**12)]  # HP a day
    familiarity: dict[MaterialId, Permille] = field(default_factory=dict)
    chewed: Materials = field(default_factory=dict)  # today's effort, by material
    breaches: Count = 0


@dataclass(slots=True)
class StandingOrders:
    unlocked: bool = False
    materials: list[WallId] = field(default_factory=list)
    reserve: Count = 0


@dataclass(slots=True)
class Training:
    """XP becomes a node at dawn or after an action, so no rate drifts within a day."""

    nodes: dict[SkillId, Annotated[int, Field(ge=0, le=MOST_NODES)]] = field(default_factory=dict)
    perks: list[PerkId] = field(default_factory=list)
    perks_returned: bool = False  # an upgrade gave the choices back, and none is made yet
    feats_spent: Count = 0  # used or lost
    dawn_looks: list[LookId] | None = None  # what was worn at dawn, if it has changed since


@dataclass(slots=True)
class HeldCondition:
    """In force from the dawn of one day to the dawn of another."""

    id: Annotated[str, ids("conditions")]
    from_day: Count
    until_day: Count  # zero for good
    strength: Annotated[int, Field(ge=0, le=100 * WHOLE)]


@dataclass(slots=True)
class Guide:
    guided: bool = False


@dataclass(slots=True)
class Expedition:
    chambers: Count = 0  # entered so far
    excused_seconds: Count = 0  # of the trip, that an update of the rules took off
    loot: Materials = field(default_factory=dict)


@dataclass(slots=True)
class Hollow:
    trips: Count = 0
    opens_at: Count = 0
    expedition: Expedition | None = None


class NoHeir(StrEnum):
    """Why a death ends the line."""

    SEALED = auto()
    NOT_ALLOWED = auto()
    SCATTERED = auto()  # by the last breach
    NOBODY_LEFT = auto()


@dataclass(slots=True)
class Forecast:
    """What comes if the player does nothing more. None means not before the horizon."""

    made_at: Count = 0
    horizon: Count = 0
    death_at: Count | None = None
    cause: Cause | None = None
    queue_empty_at: Count | None = None
    food_out_at: Count | None = None
    water_out_at: Count | None = None
    walls_down_at: Count | None = None
    tank_dry_at: Count | None = None
    tank_dry: BuildingId = ""
    souls_below: Count = 0  # in the refuge, after the death or at the horizon
    no_heir: NoHeir | None = None  # set if the death would end the line
