"""What a stretch of time, or one action, did to the stores and the village."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Annotated

from pydantic import Field

from game.state.events import Event, chronicle
from game.state.ids import DiscoveryId, GoodId, Materials, RecipeId
from game.units import DAY, Count, add_into

EVENTS_KEPT = 24

ABSENCE_REAL_SECONDS = 15 * 60
"""A gap this long between commands ends a visit. At a fast pace, so does a whole game day."""


@dataclass(slots=True)
class Summary:
    """Food and water are in `RATION` sub-units, damage in `HP` sub-units, time in game seconds.

    Materials change by gained + crafted - spent; food and water by gained - consumed - spilled.
    """

    elapsed_seconds: Count = 0
    resources_gained: Materials = field(default_factory=dict)
    resources_spent: Materials = field(default_factory=dict)
    crafted: dict[RecipeId, Count] = field(default_factory=dict)  # picks too
    tiles_dug: Count = 0
    metres_sunk: Count = 0
    food_gained: Count = 0
    water_gained: Count = 0
    food_consumed: Count = 0
    water_consumed: Count = 0
    food_spilled: Count = 0
    water_spilled: Count = 0
    village_food: Count = 0
    village_water: Count = 0
    maw_damage: Count = 0
    gate_damage: Count = 0  # the part of that which was done to a gate
    wall_hp_raised: Count = 0
    wall_hp_razed: Count = 0  # lost to anything but the Maw's bite
    walls_destroyed: Count = 0
    walls_raised: Count = 0
    villagers_joined: Count = 0
    villagers_left: Count = 0
    villagers_sheltered: Count = 0
    villagers_lost_hunger: Count = 0
    villagers_lost_black_rot: Count = 0
    villagers_lost_ritual: Count = 0
    villagers_lost_breach: Count = 0
    discoveries: dict[DiscoveryId, Count] = field(default_factory=dict)
    # Where some of the above came from or went, in whole units. A row is a `census.origin`.
    dug: dict[GoodId, Count] = field(default_factory=dict)  # with what was in the finds
    given: dict[GoodId, Count] = field(default_factory=dict)  # rewards and gifts
    taken: dict[str, dict[GoodId, Count]] = field(default_factory=dict)  # by row
    rot_deaths: dict[str, Count] = field(default_factory=dict)  # by row
    events: list[Event] = field(default_factory=list)  # the latest few
    # Wording is derived as the summary is handed over, and never stored.
    elapsed_display: Annotated[str, Field(exclude=True)] = field(default="", compare=False)
    warnings: Annotated[list[str], Field(exclude=True)] = field(default_factory=list, compare=False)

    @property
    def villagers_died(self) -> int:
        of_want = self.villagers_lost_hunger + self.villagers_lost_black_rot
        return of_want + self.villagers_lost_ritual + self.villagers_lost_breach

    def is_absence(self, pace: int) -> bool:
        """Whether the player was away for this stretch, and not just between two commands."""
        return self.elapsed_seconds >= min(ABSENCE_REAL_SECONDS * pace, DAY)

    def add(self, later: "Summary") -> None:
        """Sum another into this one."""
        for name, amount in zip(_AMOUNTS, _read_amounts(later), strict=True):
            if amount:
                setattr(self, name, getattr(self, name) + amount)
        for name in _TALLIES:
            add_into(getattr(self, name), getattr(later, name))
        for row, goods in later.taken.items():
            add_into(self.taken.setdefault(row, {}), goods)
        for event in later.events:
            chronicle(self.events, event, EVENTS_KEPT)


_AMOUNTS = [entry.name for entry in fields(Summary) if entry.default == 0]
_TALLIES = [entry.name for entry in fields(Summary) if entry.default_factory is dict]
_TALLIES.remove("taken")  # It is a tally of tallies.
_read_amounts = attrgetter(*_AMOUNTS)
