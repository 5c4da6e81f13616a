"""Finds which relic of each offer is really best, by playing a copy of the game on with each.

A relic is a permanent modifier. Each sealed room in the mine offers a few, of which one is kept.
"""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache

from balance.devoted import Devoted
from balance.playthrough import LAST_DAY, Player, Playthrough
from balance.rows import Row
from balance.strategies import relics
from game.content import Content
from game.idle.forecast import copy_of
from game.lifecycle.manager import GameManager
from game.systems.mine import rooms

OfferScores = dict[str, tuple[int, ...]]
"""For each relic of one offer, the villagers saved and seconds lived if it is kept."""

_MAX_WIN_RATE = 0.85  # No relic should be the best of a larger share of the offers that hold it.
_MIN_OFFERS = 6  # A relic that was offered fewer times has no win rate.


def compare_offers(player: Player, seed: int, content: Content) -> list[OfferScores]:
    """Play one game and score its offers. Each relic not kept is played in a copy of the game."""
    play = Playthrough(player, seed, _with_all_relics_unlocked(content))
    alternatives: dict[str, OfferScores] = {}  # by the relic that was kept instead
    game = play.game
    while not play.is_over:
        play.stay_away()
        if not game.run.is_dead and (room := rooms.openable_room(game)):
            play.do(rooms.open_room, room=room)
            best, *others = relics.ranked(game, room, for_souls=_aims_to_save_souls(player))
            alternatives[best] = {key: _score_if_kept(play, key) for key in others}
            play.do(rooms.keep, relic=best)
        play.visit()
    return [{kept: _score(play), **others} for kept, others in alternatives.items()]


def judge(all_scores: Sequence[OfferScores]) -> Row:
    """Return the report's row: no relic is nearly always the best."""
    offers = Counter(key for scores in all_scores for key in scores)
    wins = Counter(max(scores, key=scores.__getitem__) for scores in all_scores)
    rates = {key: wins[key] / count for key, count in offers.items() if count >= _MIN_OFFERS}
    target = f"none the best of {_MAX_WIN_RATE:.0%} of its offers"
    if not (top := max(rates, key=rates.__getitem__, default=None)):
        return Row("Each relic", target, "too few seeds to tell", met=False)
    result = f"at most {wins[top]} of {offers[top]} ({top})"
    return Row("Each relic", target, result, rates[top] < _MAX_WIN_RATE)


def _score_if_kept(play: Playthrough, relic: str) -> tuple[int, ...]:
    fork = copy(play)
    fork.notes = play.notes.copy()
    fork.manager = GameManager(copy_of(play.game))
    fork.game = fork.manager.game
    fork.do(rooms.keep, relic=relic)
    fork.visit()
    fork.until(LAST_DAY)
    return _score(fork)


def _score(play: Playthrough) -> tuple[int, ...]:
    saved = play.game.run.souls_saved if _aims_to_save_souls(play.player) else 0
    return saved, play.game.save.clock.seconds


def _aims_to_save_souls(player: Player) -> bool:
    return isinstance(player, Devoted) and player.evacuation_day is not None


@lru_cache(maxsize=4)
def _with_all_relics_unlocked(content: Content) -> Content:
    unlocked = {key: replace(relic, unlocked_by=None) for key, relic in content.relics.items()}
    return replace(content, relics=unlocked)
