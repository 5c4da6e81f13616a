"""The types of saved fields that hold content ids. The loader finds and mends them by these."""

from dataclasses import dataclass
from typing import Annotated

from game.units import FOOD, SOULS, WATER, Count


@dataclass(frozen=True, slots=True)
class Ids:
    """Marks a string as a key of one of `tables`, which are fields of `Content`, or as in `also`.

    An id that has gone takes its entry in a list or a dict with it. A field goes back to its
    default, and if it has none, its record goes.
    """

    tables: tuple[str, ...]
    also: tuple[str, ...] = ()
    having: str = ""  # a field that must be set in the table's entry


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
GoodId = Annotated[str, ids("materials", also=(FOOD, WATER, SOULS))]

Materials = dict[MaterialId, Count]
