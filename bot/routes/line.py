"""Routes (what a button means) for a line: one run's succession of diggers (characters).

A calling is the digger's character class. The refuge is a shelter under the village, and sealing
its door ends the line. A `Quoted` route acts only if its `terms` are as they were when its button
was drawn. Its `hash_position` is the place of their hash among its encoded fields.
"""

from typing import Annotated

from pydantic import Field

from bot.routes import Quoted, Route, life_stage_key
from game.core import Game
from game.idle.moves import Move, Verb
from game.lifecycle.harrow import CHALLENGE_SETS, TERRAINS
from game.systems.digger import feats, graves, heirs
from game.systems.digger.death import line_is_at_stake
from game.systems.refuge import halls

TerrainSeed = Annotated[int, Field(ge=0, lt=TERRAINS)]
# A set of challenges (optional handicaps) as a bit mask, since their ids would not fit on a button.
ChallengeBits = Annotated[int, Field(ge=0, lt=CHALLENGE_SETS)]


class _ForThisLifeStage(Quoted):
    """A route that goes stale only with a new run or digger, the tutorial's end, or a death."""

    def terms(self, game: Game) -> object:
        return life_stage_key(game)


class Dare(Route):
    """Choose the challenges on the set-up page for a new run."""

    calling: str  # This and `terrain` are the page's other choices, which are kept.
    terrain: TerrainSeed | None
    selected: tuple[str, ...] = ()  # The ids of the challenges that are ticked.


class StartRun(Quoted):
    calling: str
    challenge_bits: ChallengeBits
    terrain: TerrainSeed | None  # None means a random terrain.

    def terms(self, game: Game) -> object:
        # Whether there is progress to lose. The tuple keeps the hash that old buttons carry.
        return life_stage_key(game), (line_is_at_stake(game),)


class SkipTutorial(Route):
    pass


class Pause(Route):
    pass


class Resume(Route):
    pass


class _WithUnhashedKey(_ForThisLifeStage):
    """A route that carries the life stage key in place of its hash, so that old buttons work."""

    def current_hash(self, game: Game) -> str:
        return life_stage_key(game)


class ChooseCalling(_WithUnhashedKey):
    calling: str
    confirmed: bool = False  # The player has agreed to lose the old calling's special building.
    hash_position = 1


class ChoosePerk(_ForThisLifeStage):
    perk: str  # The id of a bonus that a skill level offers.
    hash_position = 1


class FeatPage(Route):
    """Open the page of the calling's feat, its special action."""


class PerformFeat(Quoted):
    def terms(self, game: Game) -> object:
        feat_id = feats.of_digger(game)
        price = feat_id and feats.terms(game, feat_id)[0].costs  # Only its first part costs.
        return life_stage_key(game), feat_id, game.save.training.feats_spent, price

    def life_extending_move(self) -> Move:
        return Move(Verb.FEAT)


class CarryOn(_WithUnhashedKey):
    """Continue as the heir of a digger who has died."""

    calling: str | None = None  # None keeps the line's calling.
    confirmed: bool = False  # As in `ChooseCalling`.
    by_command: bool = False  # It came from /carryon, not from a button.


class HandOn(Quoted):
    """Retire a living digger in favour of the heir. The digger leaves a legacy, a lasting bonus."""

    calling: str | None = None

    def terms(self, game: Game) -> object:
        """Leave out the legacy's strength, which only grows, and the price, a fixed share."""
        legacy = heirs.earned_legacy(game)
        dropped = heirs.dropped_legacy(game, legacy)
        callings = game.content.callings.values() if self.calling else ()
        landmarks_built = [calling.landmark in game.save.machines for calling in callings]
        dropped_gen = dropped and dropped.gen  # The generation that left the displaced legacy.
        return life_stage_key(game), legacy.id, dropped_gen, landmarks_built


class OpenGravestone(Quoted):
    """Recover goods from the newest grave that still holds any."""

    def terms(self, game: Game) -> object:
        newest = game.save.gravestones[-1:]
        return [(stone.gen, graves.recoverable(game, stone)) for stone in newest]


class RefugePage(Route):
    pass


class CutHall(Quoted):
    """Start digging another hall, to make the refuge hold more villagers."""

    on_panel: bool = False  # Show the result on the /status panel, not on the refuge's page.

    def terms(self, game: Game) -> object:
        return life_stage_key(game), halls.begun(game), halls.price(game).hp


class SendDown(_ForThisLifeStage):
    """Start or stop sending villagers down to the refuge."""

    on: bool = True
    on_panel: bool = False


class SealAtBreach(_ForThisLifeStage):
    """Set whether the refuge is sealed automatically when the village's gate falls."""

    on: bool = True
    on_panel: bool = False


class AskToSeal(Route):
    """Open the confirmation page for `SealDoor`."""


class SealDoor(Quoted):
    def terms(self, game: Game) -> object:
        return life_stage_key(game), game.save.refuge.souls  # The villagers inside.


class ChooseEnding(Quoted):
    ending: str  # The id of one of the story's endings.

    def terms(self, game: Game) -> object:
        return life_stage_key(game), game.run.ending


class PassOn(_ForThisLifeStage):
    """Choose the relic that a sealed line leaves for the player's next line to find."""

    relic: str
