"""`Profile`, the stored document of what a player keeps across runs: records, finds, settings.

A run is played by a line of diggers, each the heir of the last. A soul is a villager.
"""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from game.state.ids import (
    ChallengeId,
    FoundBuildingId,
    FoundDiscoveryId,
    FoundOmenId,
    FoundRelicId,
    FoundSceneId,
    LookId,
    Peaks,
    RelicId,
    RoomId,
    ids,
)
from game.state.run import CallingId, Cause, Loadout
from game.units import Count, Positive

# The fields of `Run` that are added to `Profile.lifetime`, under the same names.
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
DIGGERS_LOST = "diggers_lost"  # one more key of `Profile.lifetime`, which is no field of `Run`
BESTS = ("days", "depth", "souls")  # the keys of `Profile.bests`, besides the ids of challenges


@dataclass(slots=True, kw_only=True)
class Score:
    """A row of the player's TOP RUNS list: a run's totals at one digger's death, or so far."""

    run_uuid: str
    gen: Positive  # the digger's generation, from 1
    name: Annotated[str, Field(max_length=32)] = ""
    days: Count = 0
    depth: Count = 0
    depth_day: Count = 0  # the day on which that depth was reached
    first_digger_days: Count = 0  # how long the first generation lasted
    blocks: Count = 0  # tiles dug
    discoveries: Count = 0
    peak_souls: Count = 0
    souls_saved: Count = 0  # those who had reached the refuge, a shelter, when the run ended
    astrolabe_uses: Count = 0  # rituals performed
    cosmetics: Loadout = field(default_factory=dict)
    calling: CallingId = ""  # the character class
    cause: Cause = Cause.NONE  # the cause of death; `NONE` for a living digger
    challenges: list[ChallengeId] = field(default_factory=list)  # the run's handicaps, sorted
    pace: Positive = 1  # game seconds per real second


@dataclass(slots=True)
class Settings:
    dms: dict[str, bool] = field(default_factory=dict)  # by kind of DM; absent until chosen
    warning_lead_hours: Annotated[int, Field(ge=2, le=24)] = 12  # game hours before a death
    private_replies: bool = False  # whether only the player sees the bot's replies
    named_globally: bool = False  # whether the player's name may be shown on global leaderboards
    bell: bool | None = None  # whether to call the server for help before a death; None if unasked


@dataclass(slots=True)
class Watches:
    """The player's allowance of watches, which are spent to defend a server's fortress (its Hold).

    It is a token bucket, kept here so that neither a new run nor another server refills it.
    """

    stood: Count = 0  # how many the player has ever spent
    empty_at: Count | None = None  # when it was last empty, in host-clock ms; None if unused


@dataclass(slots=True)
class Codex:
    """Everything that the player has come across in any run."""

    discoveries: list[FoundDiscoveryId] = field(default_factory=list)
    buildings: list[FoundBuildingId] = field(default_factory=list)
    peaks: Peaks = field(default_factory=dict)
    omens: list[FoundOmenId] = field(default_factory=list)  # timed events
    endings: list[Annotated[str, ids("endings")]] = field(default_factory=list)


@dataclass(slots=True)
class Profile:
    lifetime: dict[str, Count] = field(default_factory=dict)  # totals over all runs, by counter
    # The best value of each of `BESTS`, and the most days survived under each challenge.
    bests: dict[Annotated[str, ids("challenges", also=BESTS)], Count] = field(default_factory=dict)
    top_runs: list[Score] = field(default_factory=list)  # best first
    looks_announced: list[LookId] = field(default_factory=list)  # cosmetics announced as unlocked
    tales_met: list[FoundSceneId] = field(default_factory=list)  # scenes answered in any run
    pages_found: list[RoomId] = field(default_factory=list)  # the mine's story rooms that were read
    relics_found: list[FoundRelicId] = field(default_factory=list)  # offered, kept or not
    heirloom: RelicId = ""  # a relic that a finished run left for the next run's first room
    codex: Codex = field(default_factory=Codex)
    seasons_won: Count = 0
    bells_answered: Count = 0  # times that the player answered another player's call for help
    watches: Watches = field(default_factory=Watches)
    has_played: bool = False  # whether new runs skip the tutorial
    settings: Settings = field(default_factory=Settings)
