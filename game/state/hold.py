"""`Hold`, the stored document of a server's shared fortress. It names no player.

The Hold faces one siege after another, each a series of waves. Players defend it by spending
watches, each of which adds wall to a gate. Times are game seconds since the siege began. Fields in
`HP` sub-units hold hit points multiplied by `game.units.HP`.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from game.state.ids import ids
from game.units import Count, Permille, Positive

WorkId = Annotated[str, ids("materials", "feats")]  # a wall's material, or class action (feat)
MAX_TIER = 1_000
Tier = Annotated[int, Field(ge=1, le=MAX_TIER)]  # the difficulty of a siege


class GateSide(StrEnum):
    NORTH = auto()
    EAST = auto()
    SOUTH = auto()


@dataclass(slots=True)
class Gate:
    hp: Count  # in `HP` sub-units, as is `wall`; zero once the gate has fallen
    wall: dict[WorkId, Positive] = field(default_factory=dict)  # the HP left of each material


@dataclass(slots=True)
class Wave:
    at: Count  # when it starts
    until: Count  # when it ends
    gate: GateSide
    bite: Positive  # HP eaten per game day
    omen: Annotated[str, ids("omens")] = ""  # its kind, which decides what it eats fastest


@dataclass(slots=True, kw_only=True)
class SiegeResult:
    number: Positive
    tier: Tier
    next_tier: Tier
    fell: GateSide | None  # the first gate to fall
    strength: Permille  # the defence as a share of the siege's size: 1,000 is a draw
    watches: Count  # how many were spent
    defenders: Count  # how many players spent any


@dataclass(slots=True, kw_only=True)
class Hold:
    """Every field but `seed` and `last` describes the current siege."""

    seed: Count
    number: Positive = 1
    tier: Tier = 1
    last: SiegeResult | None = None  # the result of the previous siege
    is_asleep: bool = False  # the clock is stopped until somebody spends a watch
    seconds: Count = 0
    waves: list[Wave]
    gates: dict[GateSide, Gate]
    fell: GateSide | None = None  # the first gate to fall
    fell_at: Count = 0
    watches: Count = 0  # how many were spent
    defenders: Count = 0  # how many players spent any
    raised: Count = 0  # wall added, in `HP` sub-units
    eaten: Count = 0  # wall destroyed, in `HP` sub-units
    through: Count = 0  # damage that got past a fallen gate, in `HP` sub-units
