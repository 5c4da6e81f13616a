"""What a player's lines have found, which each adds to as its totals are flushed."""

from dataclasses import dataclass, field
from typing import Annotated

from game.state.ids import BuildingId, DiscoveryId, Materials, ids
from game.state.omens import OmenId


@dataclass(slots=True)
class Codex:
    discoveries: list[DiscoveryId] = field(default_factory=list)
    buildings: list[BuildingId] = field(default_factory=list)
    peaks: Materials = field(default_factory=dict)
    omens: list[OmenId] = field(default_factory=list)
    endings: list[Annotated[str, ids("endings")]] = field(default_factory=list)
