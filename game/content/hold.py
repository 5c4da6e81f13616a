"""Models of hold.toml, which tunes the Hold: a fortress that a server's players defend together.

A siege is a series of waves. A player spends a watch to add wall to a gate. Each wave has a taste,
which decides how long each material lasts. Shares and factors are in permille.
"""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from game.content.world import MaterialKind
from game.units import WHOLE, Permille, Positive

_Factor = Annotated[int, Field(ge=WHOLE // 10, le=20 * WHOLE)]
_Share = Annotated[int, Field(ge=1, le=WHOLE)]
_Hp = Annotated[int, Field(ge=100, le=10**6)]
_Seconds = Annotated[int, Field(ge=60, le=10**7)]


@dataclass(frozen=True, kw_only=True, eq=False)
class WatchRules:
    first: Positive  # watches that a player starts with
    most: Positive  # watches that can be saved up
    regain_seconds: _Seconds
    hp: _Hp  # the wall that one watch adds, if it uses the `plain` material
    finer: Annotated[int, Field(ge=0, le=WHOLE)]  # share added per doubling of a material's HP
    plain: str  # the material that every player may use
    full_share: Positive  # watches in a month that earn a player the full bonus to their score


@dataclass(frozen=True, kw_only=True, eq=False)
class SiegeRules:
    wave_seconds: _Seconds
    known_seconds: _Seconds  # a wave is announced this long before it starts
    shares: Annotated[list[_Share], Field(min_length=1, max_length=12)]  # of the siege, by wave
    first_size: _Hp  # the HP that a siege of tier (difficulty) 1 eats
    growth: Annotated[int, Field(ge=10, le=WHOLE)]  # the share of the size gained per tier
    gate: _Share  # each gate's HP, as a share of the siege's size
    spare_worth: Permille  # how much leftover wall counts towards the margin of a win
    least_kept: _Share  # the share of its size that a siege keeps after the worst defeat
    # The fewest defenders of each league. A Hold is ranked only against those of its league.
    leagues: Annotated[list[Positive], Field(min_length=1, max_length=10)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Worth:
    hard: _Factor  # a factor on how long wall lasts, if it is of the `hard` kind of a wave's taste
    soft: _Factor  # the factor if it is of the `soft` kind
    foiled: _Factor  # the factor if it was built with the feat that counters the wave


@dataclass(frozen=True, kw_only=True, eq=False)
class Taste:
    hard: MaterialKind  # the kind of material that the wave eats slowly
    soft: MaterialKind  # the kind that it eats quickly
    foiled_by: str  # the id of the feat (a character class's special action) that counters it


@dataclass(frozen=True, kw_only=True, eq=False)
class HoldRules:
    watches: WatchRules
    siege: SiegeRules
    worth: Worth
    tastes: Annotated[dict[str, Taste], Field(min_length=1)]  # by the id of a wave's kind (omen)
