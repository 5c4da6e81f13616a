"""How a player who plans well uses the feat and picks perks, from what `/calling` shows."""

from functools import partial

from game.balance import masonry
from game.balance.playthrough import Playthrough
from game.core import Game
from game.draws import one_of
from game.idle.suggestions.errands import Errands
from game.systems.digger import feats, skills
from game.systems.stores import goods
from game.units import DAY, FOOD, WATER, WHOLE

_PERIL_SECONDS = DAY
_LAST_CALL_SECONDS = 4 * DAY
_LEFT_IN_STORE = 60


def use_feat(play: Playthrough) -> None:
    """One is kept for the day that the wall fails. The other waits for the Maw to be awake."""
    game = play.game
    if not (ready := feats.affordable(game)):
        return
    costs = ready[1].costs
    if any(goods.held(game, g) - costs[g] < _LEFT_IN_STORE for g in (FOOD, WATER) if g in costs):
        return
    is_due = game.mods.bite >= WHOLE or feats.seconds_to_next(game) <= _LAST_CALL_SECONDS
    if (feats.is_full(game) and is_due) or masonry.is_within(game, _PERIL_SECONDS):
        play.do(feats.perform)


def prepare(game: Game, errands: Errands) -> None:
    """Set the price aside."""
    if feats.is_ready(game) and (key := feats.own(game)):
        costs = feats.terms(game, key)[0].costs
        errands.claim({good: n for good, n in costs.items() if good in game.content.materials}, key)


def choose_perks(play: Playthrough, favoured: frozenset[str]) -> None:
    """Either of a pair should serve, so where none is favoured the seeds take both in turn."""
    while pair := skills.next_choice(play.game):
        liked = [key for key in pair if key in favoured] or pair
        play.do(partial(skills.choose_perk, name=one_of(play.seed, f"perk:{pair[0]}", liked)))
