"""The effects that a table entry, such as a perk, an omen or a relic, can have on the rules.

`Effects` last as long as their source. A `Deal` happens once, in an action or at a dawn, and may
begin a `Condition`: named effects that last for some days. The Maw is the monster that eats the
wall, and its bite is the HP that it eats in a day. The bite grows at each dawn, the start of a game
day. Familiarity makes it eat a material faster. A shift is a unit of the player's work by hand.
"""

from dataclasses import dataclass, field, fields
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field, model_validator

from game.units import DAY, WHOLE, Count, Permille

# Multipliers in permille, by id or by group of ids: 0 stops a thing and 2,000 doubles it.
Factors = dict[str, Annotated[int, Field(ge=0, le=20 * WHOLE)]]


class Switch(StrEnum):
    WEST_FRONT = auto()  # the Maw attacks from a second side
    NO_HEIRS = auto()
    NO_BIRTHS = auto()
    NO_SURGES = auto()  # work by hand provokes no extra bites


@dataclass(frozen=True, kw_only=True, eq=False)
class Amount:
    """A quantity that is the sum of these parts. A bare number in a table means `flat`."""

    flat: Count = 0
    per_soul: Permille = 0  # thousandths for each villager
    of_held: Permille = 0  # a share of the player's stock of the same good
    lots: Permille = 0  # thousandths of a lot, a standard amount that grows by the day

    @model_validator(mode="before")
    @classmethod
    def _from_number(cls, given: object) -> object:
        return {"flat": given} if isinstance(given, int) else given


Amounts = dict[str, Amount]  # by the id of a good, or by a key of wares.toml if `lots` is set


@dataclass(frozen=True, kw_only=True, eq=False)
class Deal:
    costs: Amounts = field(default_factory=dict)  # if this cannot be paid, nothing happens
    shifts: Count = 0  # a price in shifts of work, required like `costs`
    takes: Amounts = field(default_factory=dict)  # removed as far as the stock allows
    gives: Amounts = field(default_factory=dict)
    wall: dict[str, Permille] = field(default_factory=dict)  # wall added, as a share of the bite
    times: Amount = Amount(flat=1)  # repeat the goods and wall up to this often, if affordable
    rests: Count = 0  # shifts regained
    digs_seconds: Count = 0  # work done on the dig queue at once
    drives_off_seconds: Count = 0  # how long the Maw leaves the wall
    forgets: Annotated[int, Field(ge=0, le=WHOLE)] = 0  # permille of familiarity lost
    bite_setback: int = 0  # permille of a dawn's growth taken off the bite; negative adds to it
    begins: str = ""  # the id of a condition
    days: Count = 0  # how many dawns the condition lasts; zero for ever
    after_days: Count = 0  # dawns before the condition starts; zero for at once

    @property
    def relief(self) -> int:
        """The permille of a day's bite that this undoes, with free wall or by delaying the Maw."""
        return sum(self.wall.values()) + self.drives_off_seconds * WHOLE // DAY


@dataclass(frozen=True, kw_only=True, eq=False)
class Effects:
    """Lasting effects. Any key in the table that is not a field here is collected into `stats`."""

    stats: dict[str, int] = field(default_factory=dict)  # added to the `Modifiers` field so named
    bite: Annotated[int, Field(ge=0, le=20 * WHOLE)] = WHOLE  # multiplies the bite, in permille
    toughness: Factors = field(default_factory=dict)  # how long wall lasts, by material
    yields: Factors = field(default_factory=dict)  # what digging yields, by material
    forage: Factors = field(default_factory=dict)  # what a shift of gathering yields, by forage id
    batches: Factors = field(default_factory=dict)  # what a crafted batch yields, by material
    pace: Factors = field(default_factory=dict)  # speed of both fuel use and output, by building
    output: Factors = field(default_factory=dict)  # output per load of fuel, by building
    switches: list[Switch] = field(default_factory=list)
    rot: Amount | None = None  # villagers who fall fatally ill at the end of each day
    at_dawn: list[Deal] = field(default_factory=list)
    changes_rules: bool = field(init=False, default=False)  # has any effect besides `stats`

    @model_validator(mode="before")
    @classmethod
    def _collect_stats(cls, given: object) -> object:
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


@dataclass(frozen=True, kw_only=True, eq=False)
class Condition:
    name: str
    blurb: str
    effects: Effects
