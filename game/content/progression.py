"""Models of the tables about a player's progress: unlocks, skills, callings, heirs and looks.

A calling is a character class, and its feat is its special action. A node is a skill level, and a
look is a cosmetic item. `Effects` last as long as their source, and a `Deal` happens once.
The digger is the player's character, and an heir takes over when they die or retire.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from game.content.effects import Deal, Effects
from game.units import Colour, Count, Goods, Positive

SavedName = Annotated[str, Field(min_length=1, max_length=32)]  # the longest that a save can hold


class Measure(StrEnum):
    """A quantity that a `Requirement` can test."""

    DAYS = auto()
    DEPTH = auto()
    SOULS = auto()  # the highest population of the run
    WALL_HP = auto()  # all the wall raised in the run
    SEASONS_WON = auto()
    WATCHES = auto()  # watches spent on defending a server's Hold
    BELLS_ANSWERED = auto()  # other players' calls for help answered
    BUILDING = auto()  # how many of the building `of` there are
    PICK = auto()  # 1 if the digger holds the pickaxe `of`, or a better one
    NODE = auto()  # the level of the skill `of`
    CALLING = auto()  # 1 if the run's calling is `of`
    LIFETIME = auto()  # the total `of`, over all runs
    BEST = auto()  # the record for `of`: depth, days, souls, or days survived under a challenge


@dataclass(frozen=True, kw_only=True, eq=False)
class Requirement:
    measure: Measure
    of: str = ""  # which one, for the measures whose comments mention it
    at_least: Positive = 1


@dataclass(frozen=True, kw_only=True, eq=False)
class Skill:
    name: str
    blurb: str
    per_node: Effects


@dataclass(frozen=True, kw_only=True, eq=False)
class Perk:
    name: str
    skill: str
    node: Positive  # the level at which it is offered
    blurb: str
    effects: Effects = field(default_factory=Effects)
    then: list[Deal] = field(default_factory=list)  # if set, replaces `Feat.then`


@dataclass(frozen=True, kw_only=True, eq=False)
class Feat:
    name: str
    calling: str
    pitch: str  # one sentence without numbers that introduces it to a newcomer
    advice: str  # when to use it
    story: str  # shown after it is performed
    deal: Deal  # the main effect, which carries the whole price
    then: list[Deal] = field(default_factory=list)  # free extras; a perk may replace them


@dataclass(frozen=True, kw_only=True, eq=False)
class Calling:
    name: str
    blurb: str
    skill: str  # the skill that it learns faster and further
    landmark: str  # the building that only this calling can build
    signature: str  # the look that this calling always wears


@dataclass(frozen=True, kw_only=True, eq=False)
class Legacy:
    """A lasting bonus. A digger who retires leaves the one whose id is their most used skill."""

    name: str  # shown after the digger's name, as in "Sigrun's Bond"
    blurb: str
    effects: Effects  # at full strength, which takes `rules.handing_on.full_days` of service


class Slot(StrEnum):
    HEADWEAR = auto()
    HAIR = auto()
    BEARD = auto()
    TUNIC = auto()
    BOOTS = auto()
    EXTRA = auto()  # an accessory
    FORM = auto()  # a whole-body change, such as stone skin
    CLASS = auto()  # the look that shows the calling


@dataclass(frozen=True, kw_only=True, eq=False)
class Look:
    name: str
    slot: Slot
    colour: Colour
    unlocked_by: Requirement | None = None  # None if it is available from the start
    effects: Effects = field(default_factory=Effects)


@dataclass(frozen=True, kw_only=True, eq=False)
class Challenge:
    name: str
    blurb: str
    harrow_bit: Annotated[int, Field(ge=0, lt=10)]  # its bit in shared run codes; never reuse
    effects: Effects = field(default_factory=Effects)
    start_souls: Count = 0  # the starting population; zero for the usual one


@dataclass(frozen=True, kw_only=True, eq=False)
class Goal:
    """One of the goals that the village elder sets, in order, to teach the game."""

    name: str
    blurb: str
    needs: Requirement
    gives: Goods = field(default_factory=dict)
    standing_orders: bool = False  # whether it unlocks wall building by villagers


@dataclass(frozen=True, kw_only=True, eq=False)
class Names:
    diggers: Annotated[list[SavedName], Field(min_length=2)]
    relations: Annotated[list[SavedName], Field(min_length=1)]  # an heir's kinship, as "niece"
