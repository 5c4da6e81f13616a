"""The tables of the digger's line: what is earned, worn and dared."""

from dataclasses import field
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from game.content.effects import Deal, Effects
from game.content.entry import Colour, entry
from game.units import Count, Goods, Positive


class Measure(StrEnum):
    """Something that can be counted towards an unlock. A comment says what `of` names."""

    DAYS = auto()
    DEPTH = auto()
    SOULS = auto()
    WALL_HP = auto()
    RITUALS = auto()
    REQUESTS = auto()
    DISCOVERIES = auto()
    SEASONS_WON = auto()
    WATCHES = auto()
    BELLS_ANSWERED = auto()
    BUILDING = auto()  # a building
    PICK = auto()  # a pick; a better one counts too
    NODE = auto()  # a skill
    CALLING = auto()  # a calling
    LIFETIME = auto()  # a lifetime total
    BEST = auto()  # depth, days, souls, or a challenge (the days survived under it)


@entry
class Requirement:
    measure: Measure
    of: str = ""
    at_least: Positive = 1


@entry
class Skill:
    name: str
    blurb: str
    per_node: Effects


@entry
class Perk:
    name: str
    skill: str
    node: Positive
    blurb: str
    effects: Effects = field(default_factory=Effects)
    then: list[Deal] = field(default_factory=list)  # in place of the feat's own


@entry
class Calling:
    name: str
    blurb: str
    skill: str
    landmark: str
    signature: str


class Slot(StrEnum):
    HEADWEAR = auto()
    HAIR = auto()
    BEARD = auto()
    TUNIC = auto()
    BOOTS = auto()
    EXTRA = auto()
    FORM = auto()
    CLASS = auto()


@entry
class Look:
    name: str
    slot: Slot
    colour: Colour
    deed: Requirement | None = None
    effects: Effects = field(default_factory=Effects)


@entry
class Challenge:
    name: str
    blurb: str
    harrow_bit: Annotated[int, Field(ge=0, lt=10)]  # shared codes depend on it: never reuse one
    effects: Effects = field(default_factory=Effects)
    start_souls: Count = 0  # zero leaves the usual number


@entry
class Goal:
    """A link of the elder's chain."""

    name: str
    blurb: str
    needs: Requirement
    gives: Goods = field(default_factory=dict)
    standing_orders: bool = False


SavedName = Annotated[str, Field(min_length=1, max_length=32)]
"""No longer than a save will hold."""


@entry
class Names:
    diggers: Annotated[list[SavedName], Field(min_length=2)]
    relations: Annotated[list[SavedName], Field(min_length=1)]
