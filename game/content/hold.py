"""The figures of a server's Hold: hold.toml."""

from typing import Annotated

from pydantic import Field

from game.content.entry import entry
from game.content.world import Kind
from game.units import WHOLE, Permille, Positive

_Factor = Annotated[int, Field(ge=WHOLE // 10, le=20 * WHOLE)]
_Share = Annotated[int, Field(ge=1, le=WHOLE)]
_Hp = Annotated[int, Field(ge=100, le=10**6)]
_Seconds = Annotated[int, Field(ge=60, le=10**7)]


@entry
class WatchRules:
    first: Positive
    most: Positive
    regain_seconds: _Seconds
    hp: _Hp
    finer: Annotated[int, Field(ge=0, le=WHOLE)]
    plain: str
    full_share: Positive


@entry
class SiegeRules:
    wave_seconds: _Seconds
    known_seconds: _Seconds
    shares: Annotated[list[_Share], Field(min_length=1, max_length=12)]
    first_size: _Hp
    growth: Annotated[int, Field(ge=10, le=WHOLE)]
    gate: _Share
    spare_worth: Permille
    least_kept: _Share
    leagues: Annotated[list[Positive], Field(min_length=1, max_length=10)]


@entry
class Worth:
    hard: _Factor
    soft: _Factor
    foiled: _Factor


@entry
class Taste:
    hard: Kind
    soft: Kind
    foiled_by: str  # a feat


@entry
class HoldRules:
    watches: WatchRules
    siege: SiegeRules
    worth: Worth
    tastes: Annotated[dict[str, Taste], Field(min_length=1)]  # by omen
