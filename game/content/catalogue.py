"""`Content`: all the game's tables. Each field but `version` is the TOML file of that name."""

from dataclasses import dataclass
from functools import lru_cache

from game.content import progression, story, world
from game.content.effects import Condition
from game.content.hold import HoldRules
from game.content.omens import Omen
from game.content.rules import BellRules, Rules
from game.content.story import Passage, TaleAnswer, passage_id

HANDS = "hands"  # the id in picks.toml for digging without a pickaxe


@dataclass(frozen=True, kw_only=True, eq=False)
class Content:
    version: str  # a hash of the tables and of the code in game/
    rules: Rules
    materials: dict[str, world.Material]
    wares: dict[str, world.Ware]  # what prices and rewards are counted in
    strata: dict[str, world.Stratum]  # the layers of the mine, from the top down
    picks: dict[str, world.Pick]
    discoveries: dict[str, world.Discovery]
    forage: dict[str, world.Forage]  # what can be gathered on the surface
    weather: dict[str, world.Weather]
    recipes: dict[str, world.Recipe]
    buildings: dict[str, world.Building]
    cast: dict[str, story.Villager]  # the villagers who appear in tales
    tales: dict[str, story.TaleScene]  # merged from all the files in tales/
    goals: dict[str, progression.Goal]
    skills: dict[str, progression.Skill]
    perks: dict[str, progression.Perk]
    callings: dict[str, progression.Calling]  # character classes
    feats: dict[str, progression.Feat]
    traits: dict[str, progression.Trait]
    legacies: dict[str, progression.Legacy]
    looks: dict[str, progression.Look]  # cosmetics
    challenges: dict[str, progression.Challenge]
    omens: dict[str, Omen]
    rooms: dict[str, story.SealedRoom]  # the sealed rooms in the mine
    relics: dict[str, story.Relic]
    conditions: dict[str, Condition]  # named temporary effects
    doors: dict[str, world.Door]  # routes between the chambers of the cave Black Hollow
    chambers: dict[str, world.Chamber]
    endings: dict[str, story.Ending]
    hold: HoldRules  # a server's shared fortress
    bell: BellRules  # a player's call to the server for help
    names: progression.Names
    words: story.Words
    retired: dict[str, dict[str, str]]  # by table, each removed id and its replacement or ""

    @property
    def answers(self) -> dict[str, TaleAnswer]:
        """The answers of every scene of a tale, by ids such as `garden.dig`."""
        return _answers(self)

    @property
    def passages(self) -> dict[str, Passage]:
        """Every answer, and every later outcome of an answer (`garden.dig.0`)."""
        return _passages(self)


@lru_cache(maxsize=16)
def _answers(content: Content) -> dict[str, TaleAnswer]:
    scenes = content.tales.items()
    return {passage_id(k, name): one for k, scene in scenes for name, one in scene.answers.items()}


@lru_cache(maxsize=16)
def _passages(content: Content) -> dict[str, Passage]:
    answers = content.answers.items()
    later = {passage_id(k, n): one for k, answer in answers for n, one in enumerate(answer.later)}
    return {**content.answers, **later}
