"""How the devoted scripted player picks perks, and uses its feat (its class's special action)."""

from balance.playthrough import Playthrough
from balance.strategies import wall
from balance.strategies.omens import leaves_supplies
from game.core import Game
from game.idle.suggestions.steps_to_goal import Errands
from game.seeded_random import one_of
from game.systems.digger import feats, skills
from game.units import DAY, WHOLE

_DANGER_SECONDS = DAY  # The wall counts as falling when a breach is this close.
_RECHARGE_SOON_SECONDS = 4 * DAY


def use_feat(play: Playthrough) -> None:
    """Use the feat if its cost can be spared, and the wall is falling or a use would be wasted."""
    game = play.game
    if not (ready := feats.usable(game)):
        return
    _, price = ready
    if not leaves_supplies(game, price.costs):
        return
    # While the monster's bite is reduced, a spare use is kept until the next one is nearly earned.
    can_wait = game.mods.bite < WHOLE and feats.seconds_to_next_use(game) > _RECHARGE_SOON_SECONDS
    if (feats.is_full(game) and not can_wait) or wall.falls_within(game, _DANGER_SECONDS):
        play.do(feats.perform)


def reserve_materials(game: Game, errands: Errands) -> None:
    if feats.is_ready(game) and (key := feats.of_digger(game)):
        costs = feats.terms(game, key)[0].costs
        errands.claim({good: n for good, n in costs.items() if good in game.content.materials}, key)


def choose_perks(play: Playthrough) -> None:
    """Pick one of each offered pair by the seed, since either should be as good."""
    while pair := skills.next_perk_choice(play.game):
        play.do(skills.choose_perk, name=one_of(play.seed, f"perk:{pair[0]}", pair))
