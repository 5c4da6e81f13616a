"""The halls cut below the mine, and who is in them."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from game.state.sections import MOST_SOULS
from game.units import Count


@dataclass(slots=True)
class Refuge:
    halls: Annotated[int, Field(ge=0, le=1_000)] = 0  # finished
    cutting: list[Count] = field(default_factory=list)  # the day on which each of the next is done
    souls: Annotated[int, Field(ge=0, le=MOST_SOULS)] = 0
    first_day: Count = 0  # on which anyone went down
    history: list[Count] = field(default_factory=list)  # the souls below, at each dawn since
    lost: Count = 0  # to breaches, below an open door
    # The standing orders. Each is None until the player has given it, one way or the other.
    is_sending: bool | None = None
    seals_at_breach: bool | None = None
    is_sealed: bool = False
