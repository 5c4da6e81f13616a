"""The run's own counters, and the record of those who fell."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from game.grid import DEPTH, WIDTH
from game.state.ids import BuildingId, ChallengeId, DiscoveryId, LookId, Materials, SkillId, ids
from game.units import WHOLE, Count, Positive

Loadout = dict[str, LookId]
"""Slot to look. A bare slot is absent."""

CallingId = Annotated[str, Field(alias="class"), ids("callings")]
"""Empty for a classless line."""


TraitId = Annotated[str, ids("traits")]


def name_or_number(name: str, generation: int) -> str:
    return name or f"Villager #{generation}"


class Cause(StrEnum):
    NONE = ""
    MAW_BREACH = auto()
    STARVATION_AWAY = auto()
    DEHYDRATION_AWAY = auto()
    STARVATION_DEHYDRATION_AWAY = auto()
    ABANDONED = auto()
    RETIRED = auto()
    SEALED = auto()


@dataclass(slots=True)
class DeathLook:
    cosmetics: Loadout = field(default_factory=dict)
    calling: CallingId = ""


@dataclass(slots=True)
class LeftLegacy:
    id: Annotated[str, ids("legacies")]
    gen: Positive
    name: Annotated[str, Field(max_length=32)]  # the digger's
    strength: Annotated[int, Field(ge=0, le=WHOLE)]


@dataclass(slots=True, kw_only=True)
class Run:
    """The counters run on through every generation; one digger's share is a difference."""

    run_uuid: Annotated[str, Field(min_length=1, max_length=36)]
    start_timestamp: Count
    villager_name: Annotated[str, Field(max_length=32)] = ""
    generation: Positive = 1
    days_survived: Count = 0
    depth_reached: Annotated[int, Field(ge=0, lt=DEPTH)] = 0
    depth_reached_x: Annotated[int, Field(ge=0, lt=WIDTH)] = 0
    depth_reached_day: Count = 0
    blocks_mined: Count = 0
    gold_collected: Count = 0
    # Each ritual costs more than the last, so no run nears this; each also adds to the terrain.
    astrolabe_uses: Annotated[int, Field(ge=0, le=1_000)] = 0
    total_wall_hp: Count = 0
    discoveries_found: Count = 0
    villager_deaths: Count = 0
    souls_saved: Count = 0  # counted as the line ends
    discovery_types_found: dict[DiscoveryId, bool] = field(default_factory=dict)
    machines_built: dict[BuildingId, bool] = field(default_factory=dict)
    stats_flushed: dict[str, Count] = field(default_factory=dict)
    is_dead: bool = False
    cause_of_death: Cause = Cause.NONE
    death_look: DeathLook | None = None
    ending: Annotated[str, ids("endings")] = ""
    has_scattered: bool = False  # after one breach too many, which ends the line
    challenges: list[ChallengeId] = field(default_factory=list)
    calling: CallingId = ""
    skills: dict[SkillId, Count] = field(default_factory=dict)
    work: dict[SkillId, Count] = field(default_factory=dict)  # this digger's own XP, with no cap
    traits: list[TraitId] = field(default_factory=list)  # this digger's gift and flaw
    legacies: list[LeftLegacy] = field(default_factory=list)  # those that the line keeps
    retirements: Count = 0
    cosmetics_loadout: Loadout = field(default_factory=dict)
    tutorial_clock_frozen: bool = False
    village_chain_done: bool = False
    peaks: Materials = field(default_factory=dict)
    # Rows of day, depth, blocks, population and villager deaths.
    history: list[tuple[Count, Count, Count, Count, Count]] = field(default_factory=list)
    head_start_seconds: Count = 0  # that the queue dug before the clock started
    # With a head start: rows of race day, depth and blocks, each taken that long before its dawn.
    laps: list[tuple[Count, Count, Count]] = field(default_factory=list)

    @property
    def digger_name(self) -> str:
        return name_or_number(self.villager_name, self.generation)


@dataclass(slots=True, kw_only=True)
class Ancestor:
    """The counters are the run's, as they stood at the death. None means no tally was kept."""

    name: Annotated[str, Field(max_length=32)] = ""
    gen: Positive
    days: Count = 0
    depth: Count = 0
    tiles: Count | None = None
    rituals: Count | None = None
    cosmetics: Loadout | None = None
    calling: CallingId = ""
    cause: Cause = Cause.NONE
    successor_relation: Annotated[str, Field(max_length=32)] = ""
    traits: list[TraitId] = field(default_factory=list)
    legacy: LeftLegacy | None = None


@dataclass(slots=True)
class Gravestone:
    """Goods that lie with a fallen digger until an heir comes for them."""

    gen: Positive
    x: Count
    goods: Materials
