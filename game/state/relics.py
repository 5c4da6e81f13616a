"""The sealed rooms that a line has opened, and what it took from them."""

from dataclasses import dataclass, field
from typing import Annotated

from game.state.ids import ids

RoomId = Annotated[str, ids("rooms")]
RelicId = Annotated[str, ids("relics")]


@dataclass(slots=True)
class Relics:
    offers: dict[RoomId, list[RelicId]] = field(default_factory=dict)  # fixed as the door opens
    kept: dict[RoomId, RelicId] = field(default_factory=dict)
    heirloom: RelicId = ""  # the one in the first room that an earlier line left there
