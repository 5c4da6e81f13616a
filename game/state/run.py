"""The `run` section of a save, with its counters, and the records of its earlier diggers.

A run is played by a line of diggers. When one dies or retires, an heir takes over as the next
generation. A calling is a character class, a look is a cosmetic item, and a soul is a villager.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from game.grid import DEPTH, WIDTH
from game.state.ids import (
    ChallengeId,
    FoundBuildingId,
    FoundDiscoveryId,
    LookId,
    Materials,
    Peaks,
    SkillId,
    ids,
)
from game.units import WHOLE, Count, Positive

Loadout = dict[str, LookId]  # the look worn in each slot; an empty slot has no key
CallingId = Annotated[str, Field(alias="class"), ids("callings")]  # empty for no calling
TraitId = Annotated[str, ids("traits")]


def name_or_number(name: str, generation: int) -> str:
    return name or f"Villager #{generation}"


class Cause(StrEnum):
    """Why a digger's time ended."""

    NONE = ""  # the digger is alive
    MAW_BREACH = auto()  # the Maw, the besieging monster, broke through the gate
    STARVATION_AWAY = auto()  # "Away" means as time passed, and not in one of the player's actions.
    DEHYDRATION_AWAY = auto()
    STARVATION_DEHYDRATION_AWAY = auto()
    ABANDONED = auto()  # the player started a new run
    RETIRED = auto()
    SEALED = auto()  # the player ended the run by sealing the villagers in the refuge


@dataclass(slots=True)
class DeathLook:
    cosmetics: Loadout = field(default_factory=dict)  # what the digger wore when they died
    calling: CallingId = ""


@dataclass(slots=True)
class LeftLegacy:
    """A lasting bonus that a retired digger left to the heirs."""

    id: Annotated[str, ids("legacies")]
    gen: Positive  # the generation of the digger who left it, from 1
    name: Annotated[str, Field(max_length=32)]  # the name of the digger who left it
    strength: Annotated[int, Field(ge=0, le=WHOLE)]  # permille of the table's effects


@dataclass(slots=True, kw_only=True)
class Run:
    """The counters cover the whole run, unless they say otherwise. Days are game days."""

    run_uuid: Annotated[str, Field(min_length=1, max_length=36)]
    start_timestamp: Count  # Unix time
    villager_name: Annotated[str, Field(max_length=32)] = ""  # the current digger's name
    generation: Positive = 1
    days_survived: Count = 0
    depth_reached: Annotated[int, Field(ge=0, lt=DEPTH)] = 0
    depth_reached_x: Annotated[int, Field(ge=0, lt=WIDTH)] = 0  # the deepest tile's column
    depth_reached_day: Count = 0
    blocks_mined: Count = 0  # tiles dug
    gold_collected: Count = 0
    # Rituals performed. Each adds ore veins to generate, hence a cap, which no real run nears.
    astrolabe_uses: Annotated[int, Field(ge=0, le=1_000)] = 0
    total_wall_hp: Count = 0  # the HP of all the wall ever raised
    discoveries_found: Count = 0
    villager_deaths: Count = 0
    souls_saved: Count = 0  # those in the refuge (an underground shelter), counted at the run's end
    discovery_types_found: dict[FoundDiscoveryId, bool] = field(default_factory=dict)
    machines_built: dict[FoundBuildingId, bool] = field(default_factory=dict)
    stats_flushed: dict[str, Count] = field(default_factory=dict)  # totals already in the profile
    is_dead: bool = False
    cause_of_death: Cause = Cause.NONE
    death_look: DeathLook | None = None
    ending: Annotated[str, ids("endings")] = ""
    has_scattered: bool = False  # the villagers fled after one breach too many, ending the run
    challenges: list[ChallengeId] = field(default_factory=list)
    calling: CallingId = ""
    skills: dict[SkillId, Count] = field(default_factory=dict)  # XP in each skill
    work: dict[SkillId, Count] = field(default_factory=dict)  # XP this digger earned, with no cap
    traits: list[TraitId] = field(default_factory=list)  # only an heir from before 0.4.0 has any
    legacies: list[LeftLegacy] = field(default_factory=list)
    retirements: Count = 0
    cosmetics_loadout: Loadout = field(default_factory=dict)
    tutorial_clock_frozen: bool = False  # no days pass until a first run's calling is chosen
    village_chain_done: bool = False  # all of the goals that teach the game are done
    peaks: Peaks = field(default_factory=dict)
    # One row per dawn: (day, depth, tiles dug, population, villager deaths).
    history: list[tuple[Count, Count, Count, Count, Count]] = field(default_factory=list)
    head_start_seconds: Count = 0  # game time for which the queue dug while the clock was frozen
    # Checkpoints for races, kept only with a head start: (day, depth, tiles dug), each recorded
    # `head_start_seconds` before that day's dawn. Other runs are compared by `history`.
    laps: list[tuple[Count, Count, Count]] = field(default_factory=list)

    @property
    def digger_name(self) -> str:
        return name_or_number(self.villager_name, self.generation)


@dataclass(slots=True, kw_only=True)
class Ancestor:
    """An earlier digger, with the run's totals on dying or retiring. None means not recorded."""

    name: Annotated[str, Field(max_length=32)] = ""
    gen: Positive
    days: Count = 0
    depth: Count = 0
    tiles: Count | None = None
    rituals: Count | None = None
    cosmetics: Loadout | None = None
    calling: CallingId = ""
    cause: Cause = Cause.NONE
    successor_relation: Annotated[str, Field(max_length=32)] = ""  # the heir's kinship: "niece"
    traits: list[TraitId] = field(default_factory=list)
    legacy: LeftLegacy | None = None  # set if they retired


@dataclass(slots=True)
class Gravestone:
    """Goods that were buried with a digger, and that an heir can partly recover."""

    gen: Positive
    x: Count  # its column on the surface
    goods: Materials
