"""`Summary`: totals of what one action, or a period of time, did to the stores and the village."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Annotated

from pydantic import Field

from game.state.events import Event, insert_event
from game.state.ids import DiscoveryId, GoodId, Materials, ProductId
from game.units import DAY, Count, add_into

EVENTS_KEPT = 24
ABSENCE_REAL_SECONDS = 15 * 60  # The shortest absence, unless a game day is shorter.


@dataclass(slots=True)
class Summary:
    """Food and water are in `RATION` sub-units, damage and wall HP in `HP` sub-units.

    Materials change by gained + crafted - spent; food and water by gained - consumed - spilled.
    """

    elapsed_seconds: Count = 0  # game time
    resources_gained: Materials = field(default_factory=dict)
    resources_spent: Materials = field(default_factory=dict)
    crafted: dict[ProductId, Count] = field(default_factory=dict)
    tiles_dug: Count = 0
    metres_sunk: Count = 0  # depth gained
    food_gained: Count = 0
    water_gained: Count = 0
    food_consumed: Count = 0
    water_consumed: Count = 0
    food_spilled: Count = 0  # lost because the stores were full
    water_spilled: Count = 0
    village_food: Count = 0  # the part of `food_consumed` that the villagers ate
    village_water: Count = 0
    maw_damage: Count = 0  # done by the Maw, the besieging monster, to walls and gates
    gate_damage: Count = 0  # the part of `maw_damage` that was done to gates
    wall_hp_raised: Count = 0
    wall_hp_razed: Count = 0  # wall lost to anything but the Maw's bite
    walls_destroyed: Count = 0  # blocks
    walls_raised: Count = 0  # blocks
    villagers_joined: Count = 0
    villagers_left: Count = 0
    villagers_sheltered: Count = 0  # moved into the refuge, an underground shelter
    villagers_lost_hunger: Count = 0
    villagers_lost_black_rot: Count = 0  # to a disease
    villagers_lost_ritual: Count = 0
    villagers_lost_breach: Count = 0
    discoveries: dict[DiscoveryId, Count] = field(default_factory=dict)
    # The next four break down the totals above, in whole units. `taken` and `rot_deaths` are keyed
    # by the table entry whose effect caused the loss, such as `relics:short_straw`.
    dug: dict[GoodId, Count] = field(default_factory=dict)  # including the contents of discoveries
    given: dict[GoodId, Count] = field(default_factory=dict)  # rewards and gifts
    taken: dict[str, dict[GoodId, Count]] = field(default_factory=dict)
    rot_deaths: dict[str, Count] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)  # only the latest `EVENTS_KEPT`
    # These two hold text for the player. They are filled in just before use, and never stored.
    elapsed_display: Annotated[str, Field(exclude=True)] = field(default="", compare=False)
    warnings: Annotated[list[str], Field(exclude=True)] = field(default_factory=list, compare=False)

    @property
    def villagers_died(self) -> int:
        hunger_and_rot = self.villagers_lost_hunger + self.villagers_lost_black_rot
        return hunger_and_rot + self.villagers_lost_ritual + self.villagers_lost_breach

    def is_absence(self, pace: int) -> bool:
        """Whether the period is long enough to count as an absence, at `pace` times real time."""
        return self.elapsed_seconds >= min(ABSENCE_REAL_SECONDS * pace, DAY)

    def add(self, later: "Summary") -> None:
        for name, amount in zip(_INT_FIELDS, _read_int_fields(later), strict=True):
            if amount:
                setattr(self, name, getattr(self, name) + amount)
        for name in _DICT_FIELDS:
            add_into(getattr(self, name), getattr(later, name))
        for origin, goods in later.taken.items():
            add_into(self.taken.setdefault(origin, {}), goods)
        for event in later.events:
            insert_event(self.events, event, EVENTS_KEPT)


_INT_FIELDS = [entry.name for entry in fields(Summary) if entry.default == 0]
_DICT_FIELDS = [entry.name for entry in fields(Summary) if entry.default_factory is dict]
_DICT_FIELDS.remove("taken")  # It is a dict of dicts, which `add` sums separately.
_read_int_fields = attrgetter(*_INT_FIELDS)
