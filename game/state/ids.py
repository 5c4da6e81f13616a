"""Types for the saved fields that hold an id from the content tables.

A table entry may be renamed or removed after a save was written. `lifecycle/id_repair.py` finds the
fields to repair by these annotations, so a plain `str` field is never checked.
"""

from dataclasses import dataclass
from typing import Annotated

from game.units import FOOD, SOULS, WATER, Count


@dataclass(frozen=True, slots=True)
class Ids:
    """An annotation that says which ids a string may hold."""

    tables: tuple[str, ...]  # names of fields of `Content`, whose keys are valid
    also: tuple[str, ...] = ()  # further valid values
    having: str = ""  # the name of a field; if given, only entries in which it is truthy are valid
    is_history: bool = False  # whether an id that retired.toml gives a name stays valid


def ids(*tables: str, also: tuple[str, ...] = (), having: str = "") -> Ids:
    return Ids(tables, also, having)


def past_ids(table: str) -> Ids:
    """For a record of what was once found, which may since have left the game."""
    return Ids((table,), is_history=True)


MaterialId = Annotated[str, ids("materials")]
WallId = Annotated[str, ids("materials", having="wall_hp")]
PickId = Annotated[str, ids("picks")]  # a kind of pickaxe
DiscoveryId = Annotated[str, ids("discoveries")]
RecipeId = Annotated[str, ids("recipes")]
ProductId = Annotated[str, ids("materials", "picks")]  # what a recipe makes
BuildingId = Annotated[str, ids("buildings")]
SceneId = Annotated[str, ids("tales")]  # a story scene, which is one entry of `tales`
AnswerId = Annotated[str, ids("answers")]  # one of the choices that a scene offers
SkillId = Annotated[str, ids("skills")]
PerkId = Annotated[str, ids("perks")]
LookId = Annotated[str, ids("looks")]  # a cosmetic item
ChallengeId = Annotated[str, ids("challenges")]  # an optional handicap
OmenId = Annotated[str, ids("omens")]  # a timed event
RoomId = Annotated[str, ids("rooms")]  # a sealed room in the mine
RelicId = Annotated[str, ids("relics")]  # a permanent modifier that such a room offers
GoodId = Annotated[str, ids("materials", also=(FOOD, WATER, SOULS))]  # Souls are villagers.

Materials = dict[MaterialId, Count]

FoundDiscoveryId = Annotated[str, past_ids("discoveries")]
FoundBuildingId = Annotated[str, past_ids("buildings")]
FoundOmenId = Annotated[str, past_ids("omens")]
FoundRelicId = Annotated[str, past_ids("relics")]
FoundSceneId = Annotated[str, past_ids("tales")]
Peaks = dict[Annotated[str, past_ids("materials")], Count]  # the largest stock of each material
