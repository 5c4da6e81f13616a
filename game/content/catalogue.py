"""All the tables together. Each field but `version` is the file of that name in tables/."""

from functools import lru_cache

from game.content.bell import BellRules
from game.content.effects import Condition
from game.content.entry import entry
from game.content.feats import Feat
from game.content.heirs import Legacy, Trait
from game.content.hold import HoldRules
from game.content.line import Calling, Challenge, Goal, Look, Names, Perk, Skill
from game.content.omens import Omen
from game.content.refuge import Ending
from game.content.relics import Relic, Room
from game.content.rules import Rules, Words
from game.content.tales import Answer, Passage, Scene, Villager, passage_id
from game.content.village import Building, Recipe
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
    cast: dict[str, Villager]
    tales: dict[str, Scene]  # all the files in tales/
    goals: dict[str, Goal]
    skills: dict[str, Skill]
    perks: dict[str, Perk]
    callings: dict[str, Calling]
    feats: dict[str, Feat]
    traits: dict[str, Trait]
    legacies: dict[str, Legacy]
    looks: dict[str, Look]
    challenges: dict[str, Challenge]
    omens: dict[str, Omen]
    rooms: dict[str, Room]
    relics: dict[str, Relic]
    conditions: dict[str, Condition]
    doors: dict[str, Door]
    chambers: dict[str, Chamber]
    endings: dict[str, Ending]
    hold: HoldRules
    bell: BellRules
    names: Names
    words: Words
    retired: dict[str, dict[str, str]]

    @property
    def answers(self) -> dict[str, Answer]:
        """To every scene."""
        return _answers(self)

    @property
    def passages(self) -> dict[str, Passage]:
        """Every answer, and all that may come of one."""
        return _passages(self)


@lru_cache(maxsize=16)
def _answers(content: Content) -> dict[str, Answer]:
    scenes = content.tales.items()
    return {passage_id(k, name): one for k, scene in scenes for name, one in scene.answers.items()}


@lru_cache(maxsize=16)
def _passages(content: Content) -> dict[str, Passage]:
    answers = content.answers.items()
    later = {passage_id(k, n): one for k, answer in answers for n, one in enumerate(answer.later)}
    return {**content.answers, **later}
