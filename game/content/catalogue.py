"""All the tables together. Each field but `version` is the file of that name in tables/."""

from game.content.effects import Condition
from game.content.entry import entry
from game.content.line import Calling, Challenge, Goal, Look, Names, Perk, Skill
from game.content.rules import Rules, Words
from game.content.village import Building, Recipe, Request
from game.content.world import (
    Chamber,
    Discovery,
    Door,
    Forage,
    Material,
    Pick,
    Stratum,
    Ware,
    Weather,
)

HANDS = "hands"
"""The pick that is always there."""


@entry
class Content:
    version: str
    rules: Rules
    materials: dict[str, Material]
    wares: dict[str, Ware]
    strata: dict[str, Stratum]
    picks: dict[str, Pick]
    discoveries: dict[str, Discovery]
    forage: dict[str, Forage]
    weather: dict[str, Weather]
    recipes: dict[str, Recipe]
    buildings: dict[str, Building]
    requests: dict[str, Request]
    goals: dict[str, Goal]
    skills: dict[str, Skill]
    perks: dict[str, Perk]
    callings: dict[str, Calling]
    looks: dict[str, Look]
    challenges: dict[str, Challenge]
    conditions: dict[str, Condition]
    doors: dict[str, Door]
    chambers: dict[str, Chamber]
    names: Names
    words: Words
    retired: dict[str, dict[str, str]]
