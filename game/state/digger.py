"""The sections of a save about the digger (the player's character): shifts, the mine, skills.

Times are in game seconds. A field with no default gets its starting value from the tables.
"""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer

from game.grid import SHAFT_X, TILES
from game.state.ids import LookId, Materials, PerkId, RelicId, RoomId, SkillId, ids
from game.units import Count

DEEPER = "deeper"  # the dig goal that means "go down"; every other goal is a material to seek
RUBBLE = "rubble"  # the id of a collapsed tile, which is neither a material nor a discovery
MAX_NODES = 7  # the highest skill level that a save can hold

Tile = Annotated[str, ids("materials", "discoveries", also=(RUBBLE,))]
Position = Annotated[int, Field(ge=0, lt=TILES)]


def _from_hex(text: object) -> int:
    return int(str(text)[: TILES // 4], 16)


def _to_hex(tiles: int) -> str:
    return f"{tiles:x}"


# A set of tiles is an integer with one bit per position. It is stored as hexadecimal text.
StoredTileSet = Annotated[
    int, BeforeValidator(_from_hex), Field(ge=0), PlainSerializer(_to_hex, return_type=str)
]


@dataclass(slots=True)
class Hands:
    """Work by hand. It is paid for in shifts, which come back as time passes."""

    shift_seconds: Count  # time saved up; each `rules.shifts.regain_seconds` of it is one shift
    rocks: Count  # rocks left to gather on the surface
    live_seconds: Count = 0  # total time worked by hand, which decides when the weather changes
    glare_seconds: Count = 0  # time worked by hand since it last provoked an attack on the wall


@dataclass(slots=True)
class World:
    # `repr=False`, because a set of tiles has more digits than Python will print.
    dug: StoredTileSet = field(default=0, repr=False)
    rubble: StoredTileSet = field(default=0, repr=False)  # dug tiles that must be cleared again
    digger_at: Position | None = None  # None while the digger is on the surface
    surface_x: Count = SHAFT_X  # the column where the digger stands when on the surface
    mined: Materials = field(default_factory=dict)  # tiles dug by material, to key random draws


@dataclass(slots=True)
class Tasks:
    """The dig queue. Parallel lists load and dump several times faster than a record per task."""

    positions: list[Position] = field(default_factory=list)
    tiles: list[Tile] = field(default_factory=list)  # what lies at each of `positions`
    progress: Count = 0  # seconds spent on the first tile
    goal: Annotated[str, ids("materials", also=(DEEPER,))] = DEEPER
    is_goal_chosen: bool = False  # whether the player named the goal, so that Work must follow it


@dataclass(slots=True)
class Training:
    """Skill levels (`nodes`), perks, and uses of the feat (the special action of a calling).

    XP becomes a level only at dawn (the start of a game day) or after an action, so that no rate
    changes in between.
    """

    nodes: dict[SkillId, Annotated[int, Field(ge=0, le=MAX_NODES)]] = field(default_factory=dict)
    perks: list[PerkId] = field(default_factory=list)
    perks_returned: bool = False  # a save upgrade took perks back, and some are still to choose
    feats_spent: Count = 0  # uses of the feat that were made, or lost by exceeding the cap
    dawn_looks: list[LookId] | None = None  # the outfit at dawn, if it has been changed since


@dataclass(slots=True)
class Guide:
    guided: bool = False  # whether the tutorial's steps are being shown


@dataclass(slots=True)
class Expedition:
    chambers: Count = 0  # how many have been entered so far
    excused_seconds: Count = 0  # cut from the trip where a change of rules would make it fatal
    loot: Materials = field(default_factory=dict)


@dataclass(slots=True)
class Hollow:
    """Black Hollow, a cave that the digger explores for loot at a growing risk of losing it."""

    trips: Count = 0  # finished expeditions
    opens_at: Count = 0  # when it may next be entered, on the run's clock
    expedition: Expedition | None = None  # the trip in progress


@dataclass(slots=True)
class Relics:
    """Each sealed room in the mine offers a few relics (permanent modifiers). One is kept."""

    offers: dict[RoomId, list[RelicId]] = field(default_factory=dict)  # drawn as the room opens
    kept: dict[RoomId, RelicId] = field(default_factory=dict)
    heirloom: RelicId = ""  # an extra relic in the first room, left there by an earlier run
