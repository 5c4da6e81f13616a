"""`Content`: all the game's tables. Unless noted, a field holds the TOML file of that name."""

from dataclasses import dataclass
from functools import lru_cache

from game.content import progression, story, world
from game.content.effects import Condition
from game.content.hold import HoldRules
from game.content.omens import Omen
from game.content.retired import Retired
from game.content.rules import BellRules, Rules
from game.content.story import Passage, TaleAnswer, passage_id

HANDS = "hands"  # the id in picks.toml for digging without a pickaxe


@dataclass(frozen=True, kw_only=True, eq=False)
class Content:
    version: str  # a hash of the tables and of the code in game/
    rules: Rules
    materials: dict[str, world.Material]
    wares: dict[str, world.Ware]  # kinds of price or reward, such as fuel
    strata: dict[str, world.Stratum]  # the layers of the mine, from the top down
    picks: dict[str, world.Pick]  # pickaxes
    discoveries: dict[str, world.Discovery]  # special finds in the mine
    forage: dict[str, world.Forage]  # what can be gathered on the surface
    weather: dict[str, world.Weather]
    recipes: dict[str, world.Recipe]
    buildings: dict[str, world.Building]
    cast: dict[str, story.Villager]  # the villagers who appear in tales
    tales: dict[str, story.TaleScene]  # story scenes with a choice, from every file in tales/
    goals: dict[str, progression.Goal]  # tasks that teach the game, in order
    skills: dict[str, progression.Skill]
    perks: dict[str, progression.Perk]
    callings: dict[str, progression.Calling]  # character classes
    feats: dict[str, progression.Feat]  # the special action of each calling
    traits: dict[str, Condition]  # lasting effects that only heirs from before 0.4.0 have
    legacies: dict[str, progression.Legacy]  # bonuses left by characters who retire
    looks: dict[str, progression.Look]  # cosmetics
    challenges: dict[str, progression.Challenge]  # optional handicaps for a run
    omens: dict[str, Omen]  # timed events
    rooms: dict[str, story.SealedRoom]  # the sealed rooms in the mine
    relics: dict[str, story.Relic]  # permanent modifiers, found in those rooms
    conditions: dict[str, Condition]  # named temporary effects
    doors: dict[str, world.Door]  # routes between the chambers of the cave Black Hollow
    chambers: dict[str, world.Chamber]  # the kinds of chamber in that cave
    endings: dict[str, story.Ending]
    hold: HoldRules  # a server's shared fortress
    bell: BellRules  # a player's call to the server for help
    names: progression.Names  # for the player's characters
    words: story.Words  # display text for effects and warnings
    retired: dict[str, dict[str, Retired]]  # by table, the entries that were removed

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
