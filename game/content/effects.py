"""The closed set of effects. Perks, omens, relics and the rest are rows over it.

`Effects` last while their source does. A `Deal` happens once, in an action or at a dawn, and may
begin a `Condition`: effects that hold for some dawns.
"""

from dataclasses import field, fields
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field, model_validator

from game.content.entry import entry
from game.units import WHOLE, Count, Permille

Factors = dict[str, Annotated[int, Field(ge=0, le=20 * WHOLE)]]
"""Permille to multiply by, for each id or group of ids: 0 stops a thing and 2,000 doubles it."""


class Switch(StrEnum):
    """A rule that is simply on or off."""

    WEST_FRONT = auto()
    NO_HEIRS = auto()
    NO_BIRTHS = auto()
    NO_SURGES = auto()


@entry
class Amount:
    """A number that can grow with the run: the sum of its parts. A plain number is `flat`."""

    flat: Count = 0
    per_soul: Permille = 0
    of_held: Permille = 0  # of the same good
    lots: Permille = 0  # by the run's scale; its key is then a ware, and not a good

    @model_validator(mode="before")
    @classmethod
    def _from_number(cls, given: object) -> object:
        return {"flat": given} if isinstance(given, int) else given


Amounts = dict[str, Amount]


@entry
class Deal:
    """What happens at once. The goods and the wall are repeated up to `times`, while it can pay."""

    costs: Amounts = field(default_factory=dict)  # without all of this, nothing happens
    shifts: Count = 0  # worked, and needed as `costs` are
    takes: Amounts = field(default_factory=dict)  # as much as there is
    gives: Amounts = field(default_factory=dict)
    wall: dict[str, Permille] = field(default_factory=dict)  # of a day's bite, in any material
    times: Amount = Amount(flat=1)
    faces: str = ""  # a material or a group: its layers move to the outside of the wall
    rests: Count = 0  # shifts regained
    digs_seconds: Count = 0  # of the queue
    drives_off_seconds: Count = 0  # before the Maw is back at the wall
    forgets: Annotated[int, Field(ge=0, le=WHOLE)] = 0  # of all that the Maw has learned
    holds_back: int = 0  # permille of one dawn's growth of the bite, for good; below zero, hastens
    begins: str = ""  # a condition
    days: Count = 0  # the dawn at which it ends; zero for never
    after_days: Count = 0  # the dawn at which it begins, and from which `days` count; zero for now


@entry
class Effects:
    """Any other key of the table is a plain modifier, and is gathered into `stats`."""

    stats: dict[str, int] = field(default_factory=dict)  # added to that field of `Modifiers`
    bite: Annotated[int, Field(ge=0, le=20 * WHOLE)] = WHOLE  # a factor
    toughness: Factors = field(default_factory=dict)  # how long standing wall lasts, by material
    yields: Factors = field(default_factory=dict)  # from digging, by material
    forage: Factors = field(default_factory=dict)  # from a shift, by what is gathered
    batches: Factors = field(default_factory=dict)  # what a batch makes, by material
    pace: Factors = field(default_factory=dict)  # burning and making alike, by building
    output: Factors = field(default_factory=dict)  # what a load makes, by building
    switches: list[Switch] = field(default_factory=list)
    rot: Amount | None = None  # souls who sicken at the end of each day
    at_dawn: list[Deal] = field(default_factory=list)
    changes_rules: bool = field(init=False, default=False)  # anything but `stats`

    @model_validator(mode="before")
    @classmethod
    def _gather_stats(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        named = {part.name for part in fields(cls)}
        stats = {key: value for key, value in given.items() if key not in named}
        return {"stats": stats} | {key: value for key, value in given.items() if key in named}

    def __post_init__(self) -> None:
        parts = (*self.factors.values(), self.switches, self.rot, self.at_dawn, self.bite != WHOLE)
        object.__setattr__(self, "changes_rules", any(parts))

    def __bool__(self) -> bool:
        return self.changes_rules or bool(self.stats)

    @property
    def factors(self) -> dict[str, Factors]:
        return {
            "toughness": self.toughness,
            "yields": self.yields,
            "forage": self.forage,
            "batches": self.batches,
            "pace": self.pace,
            "output": self.output,
        }


@entry
class Condition:
    name: str
    blurb: str
    effects: Effects
