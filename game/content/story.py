"""Models of the tables that hold the game's writing: tales, sealed rooms, endings and wording.

A tale is a scene in which a villager asks the player to choose an answer. A sealed room lies in the
mine, and holds one page of the story and a choice of relics. A `Deal` is a one-off effect.
"""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from game.content.effects import Deal, Effects
from game.content.progression import Requirement
from game.grid import STRATUM_ROWS
from game.units import Colour, Count, Positive

RELICS_OFFERED = 3  # in each room, besides any left by a previous run

# The ids of the endings that the player does not choose: the villagers were sealed in their
# underground refuge, they fled, or nobody was left.
SEALED, SCATTERED, EMPTIED = "sealed", "scattered", "emptied"


@dataclass(frozen=True, kw_only=True, eq=False)
class Villager:
    name: str
    role: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Passage:
    """A piece of a tale's text, and the effect that comes with it."""

    text: str
    deal: Deal = field(default_factory=Deal)


@dataclass(frozen=True, kw_only=True, eq=False)
class TaleAnswer(Passage):
    label: Annotated[str, Field(max_length=40)]
    # The possible later outcomes, of which one is drawn.
    later: Annotated[list[Passage], Field(max_length=2)] = field(default_factory=list)
    after_days: Count = 0  # days from the answer to its later outcome
    sequel: str = ""  # the id of a scene that follows this answer


@dataclass(frozen=True, kw_only=True, eq=False)
class TaleScene:
    name: str
    who: str  # the id of the villager who brings it
    text: str
    answers: Annotated[dict[str, TaleAnswer], Field(min_length=2, max_length=4)]
    from_day: Count = 0  # the earliest day on which it may open


def passage_id(parent: str, part: str | int) -> str:
    """Return an id such as `garden.dig` for an answer, or `garden.dig.0` for its later outcome."""
    return f"{parent}.{part}"


def scene_id(passage: str) -> str:
    return passage.partition(".")[0]


@dataclass(frozen=True, kw_only=True, eq=False)
class SealedRoom:
    name: str
    door: str  # a description of the closed door
    metres: Annotated[int, Field(ge=0, lt=STRATUM_ROWS)]  # below the top of its stratum
    first_day: Count = 0  # the earliest day on which it can be opened
    title: str  # the title of the page
    page: Annotated[str, Field(max_length=1_200)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Relic:
    name: str
    blurb: str
    colour: Colour
    rooms: tuple[Positive, Positive]  # the first and last room that may offer it, from 1
    gift: Effects  # its benefit
    price: Effects  # its drawback
    unlocked_by: Requirement | None = None

    def can_be_in_room(self, room_number: int) -> bool:
        return self.rooms[0] <= room_number <= self.rooms[1]


@dataclass(frozen=True, kw_only=True, eq=False)
class Ending:
    name: str
    hint: str  # shown in the player's collection until they have reached this ending
    picture: str  # the alt text of its picture
    text: str
    choice: str = ""  # the button's label, for an ending that the player chooses
    price: str = ""  # what that choice gives up, in words


@dataclass(frozen=True, kw_only=True, eq=False)
class Warnings:
    """Format strings for the warnings that a player reads after an absence."""

    gates: str  # the monster is at the gate
    hunger: str  # villagers starved
    black_rot: str  # villagers died of disease
    ritual: str  # villagers died of a ritual
    ran_dry: str  # a machine ran out of fuel
    wore_out: str  # a machine needs repair
    starvation_away: str  # this and the rest announce the character's death, by its cause
    dehydration_away: str
    starvation_dehydration_away: str
    maw_breach: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Words:
    stats: dict[str, str]  # the display name of each modifier
    switches: dict[str, str]  # a description of each `Switch`
    groups: dict[str, str]  # the display name of each group of materials or buildings
    warnings: Warnings
