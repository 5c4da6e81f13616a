"""Types for the saved fields that hold an id from the content tables.

A table entry may be renamed or removed after a save was written. The loader finds the fields to
check and repair by these annotations, so a plain `str` field is never checked.
"""

from dataclasses import dataclass
from typing import Annotated

from game.units import FOOD, SOULS, WATER, Count


@dataclass(frozen=True, slots=True)
class Ids:
    """An annotation that says which ids a string may hold.

    The loader drops an unknown id from a list or a dict. It resets a field that holds one to its
    default, or drops the whole record if the field has no default.
    """

    tables: tuple[str, ...]  # names of fields of `Content`, whose keys are valid
    also: tuple[str, ...] = ()  # further valid values
    having: str = ""  # if given, only entries that have this field set are valid


def ids(*tables: str, also: tuple[str, ...] = (), having: str = "") -> Ids:
    return Ids(tables, also, having)


MaterialId = Annotated[str, ids("materials")]
WallId = Annotated[str, ids("materials", having="wall_hp")]
PickId = Annotated[str, ids("picks")]
DiscoveryId = Annotated[str, ids("discoveries")]
RecipeId = Annotated[str, ids("recipes")]
BuildingId = Annotated[str, ids("buildings")]
SceneId = Annotated[str, ids("tales")]
AnswerId = Annotated[str, ids("answers")]
SkillId = Annotated[str, ids("skills")]
PerkId = Annotated[str, ids("perks")]
LookId = Annotated[str, ids("looks")]
ChallengeId = Annotated[str, ids("challenges")]
OmenId = Annotated[str, ids("omens")]
RoomId = Annotated[str, ids("rooms")]
RelicId = Annotated[str, ids("relics")]
GoodId = Annotated[str, ids("materials", also=(FOOD, WATER, SOULS))]

Materials = dict[MaterialId, Count]
