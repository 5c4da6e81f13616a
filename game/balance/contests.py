"""Which relic of each offer really is the best: the line is played on from each of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache, partial

from game.balance import antiquary
from game.balance.devoted import Devoted
from game.balance.playthrough import LAST_DAY, Player, Playthrough
from game.balance.rows import Row
from game.content import Content
from game.idle.forecast import copy_of
from game.lifecycle.manager import GameManager
from game.systems.mine import rooms

Contest = dict[str, tuple[int, ...]]
"""Each relic of one offer, and how well the line did with it at what its player plays for."""

_NEARLY_ALWAYS, _ENOUGH_OFFERS = 0.85, 6


def held(player: Player, seed: int, content: Content) -> list[Contest]:
    """In one line of a veteran. The line itself is the trial of each relic that it keeps."""
    play, rivals = Playthrough(player, seed, _every_deed_done(content)), dict[str, Contest]()
    game = play.game
    while not play.is_over:
        play.stay_away()
        if not game.run.is_dead and (room := rooms.ready(game)):
            play.do(partial(rooms.open_room, room=room))
            best, *others = antiquary.ranked(game, room, for_souls=_is_for_souls(player))
            rivals[best] = {key: _score_with(play, key) for key in others}
            play.do(partial(rooms.keep, relic=best))
        play.visit()
    return [{kept: _score(play), **others} for kept, others in rivals.items()]


def judge(content: Content, contests: Sequence[Contest]) -> Iterator[Row]:
    offers = Counter(key for contest in contests for key in contest)
    wins = Counter(max(contest, key=contest.__getitem__) for contest in contests)
    never = [f"{key} (0 of {offers[key]})" for key in content.relics if not wins[key]]
    result = f"{len(content.relics) - len(never)} of {len(content.relics)}"
    result += f", not {', '.join(never)}" if never else ""
    yield Row("Each relic", "the best of its offer on some seed", result, not never)

    rates = {key: wins[key] / count for key, count in offers.items() if count >= _ENOUGH_OFFERS}
    target = f"none the best of {_NEARLY_ALWAYS:.0%} of its offers"
    if top := max(rates, key=rates.__getitem__, default=None):
        result = f"at most {wins[top]} of {offers[top]} ({top})"
        yield Row("Each relic", target, result, rates[top] < _NEARLY_ALWAYS)
    else:
        yield Row("Each relic", target, "too few seeds to tell", met=False)


def _score_with(play: Playthrough, relic: str) -> tuple[int, ...]:
    fork = copy(play)
    fork.notes, fork.followed = play.notes.copy(), []
    fork.manager = GameManager(copy_of(play.game))
    fork.game = fork.manager.game
    fork.do(partial(rooms.keep, relic=relic))
    fork.visit()
    fork.until(LAST_DAY)
    return _score(fork)


def _score(play: Playthrough) -> tuple[int, ...]:
    return play.game.run.souls_saved * _is_for_souls(play.player), play.game.save.clock.seconds


def _is_for_souls(player: Player) -> bool:
    return isinstance(player, Devoted) and player.goes_down_on is not None


@lru_cache(maxsize=4)
def _every_deed_done(content: Content) -> Content:
    relics = {key: replace(relic, deed=None) for key, relic in content.relics.items()}
    return replace(content, relics=relics)
