"""What a player keeps across runs."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from game.state.codex import Codex
from game.state.ids import ChallengeId, LookId, SceneId, ids
from game.state.relics import RelicId, RoomId
from game.state.run import CallingId, Cause, Loadout, TraitId
from game.units import Count, Positive

LIFETIME_COUNTERS = (
    "days_survived",
    "blocks_mined",
    "gold_collected",
    "astrolabe_uses",
    "total_wall_hp",
    "discoveries_found",
    "villager_deaths",
    "souls_saved",
)
"""The run's counters that are flushed into lifetime totals of the same names."""

DIGGERS_LOST = "diggers_lost"

BESTS = ("days", "depth", "souls")


@dataclass(slots=True, kw_only=True)
class Score:
    """A TOP RUNS row: the run as it stood at one death. A living run's has no cause."""

    run_uuid: str
    gen: Positive
    name: Annotated[str, Field(max_length=32)] = ""
    days: Count = 0
    depth: Count = 0
    depth_day: Count = 0
    first_digger_days: Count = 0
    blocks: Count = 0
    discoveries: Count = 0
    peak_souls: Count = 0
    souls_saved: Count = 0
    astrolabe_uses: Count = 0
    cosmetics: Loadout = field(default_factory=dict)
    calling: CallingId = ""
    cause: Cause = Cause.NONE
    challenges: list[ChallengeId] = field(default_factory=list)  # sorted: the row's bucket
    pace: Positive = 1


@dataclass(slots=True)
class Settings:
    dms: dict[str, bool] = field(default_factory=dict)  # by kind of notice, once chosen
    warning_lead_hours: Annotated[int, Field(ge=2, le=24)] = 12
    private_replies: bool = False
    named_globally: bool = False
    bell: bool | None = None  # None until it has been offered or chosen


@dataclass(slots=True)
class Watches:
    """They belong to the player, so neither a new run nor another server brings more."""

    stood: Count = 0
    empty_at: Count | None = None  # on the host's clock, in milliseconds; None before the first


@dataclass(slots=True)
class Profile:
    lifetime: dict[str, Count] = field(default_factory=dict)
    # What `Measure.BEST` reads.
    bests: dict[Annotated[str, ids("challenges", also=BESTS)], Count] = field(default_factory=dict)
    top_runs: list[Score] = field(default_factory=list)  # best first
    looks_announced: list[LookId] = field(default_factory=list)
    tales_met: list[SceneId] = field(default_factory=list)  # scenes answered, in any line
    pages_found: list[RoomId] = field(default_factory=list)
    relics_found: list[RelicId] = field(default_factory=list)  # offered, kept or not
    heirloom: RelicId = ""  # left by a sealed line for the next first room
    codex: Codex = field(default_factory=Codex)
    traits_met: list[TraitId] = field(default_factory=list)  # in a digger of any line
    seasons_won: Count = 0
    bells_answered: Count = 0
    watches: Watches = field(default_factory=Watches)
    has_played: bool = False
    settings: Settings = field(default_factory=Settings)
