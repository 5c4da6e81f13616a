"""A server's Hold: the whole document that is stored. It names no player."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from game.state.ids import ids
from game.units import Count, Permille, Positive

WorkId = Annotated[str, ids("materials", "feats")]
"""What a watch raises: wall of a material, or the works of a feat."""

MOST_TIER = 1_000
Tier = Annotated[int, Field(ge=1, le=MOST_TIER)]


class Quarter(StrEnum):
    NORTH = auto()
    EAST = auto()
    SOUTH = auto()


@dataclass(slots=True)
class Gate:
    hp: Count  # sub-units, as is the wall; zero once it has fallen
    wall: dict[WorkId, Positive] = field(default_factory=dict)


@dataclass(slots=True)
class Wave:
    at: Count  # on the siege's clock, as is `until`
    until: Count
    gate: Quarter
    bite: Positive  # HP a game day, as the Maw's is
    omen: Annotated[str, ids("omens")] = ""


@dataclass(slots=True, kw_only=True)
class Outcome:
    number: Positive
    tier: Tier
    next_tier: Tier
    fell: Quarter | None  # the first gate to fall
    strength: Permille  # of the siege's size: 1,000 is a draw
    watches: Count
    defenders: Count


@dataclass(slots=True, kw_only=True)
class Hold:
    """All below `last` belongs to the present siege."""

    seed: Count
    number: Positive = 1
    tier: Tier = 1
    last: Outcome | None = None
    is_asleep: bool = False  # its clock waits for a watch
    seconds: Count = 0
    waves: list[Wave]
    gates: dict[Quarter, Gate]
    fell: Quarter | None = None
    fell_at: Count = 0
    watches: Count = 0
    defenders: Count = 0
    raised: Count = 0  # sub-units of HP, as are the next two
    eaten: Count = 0
    through: Count = 0  # of the bite, past a fallen gate
