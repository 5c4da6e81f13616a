"""What a move would do: make it on a copy, and run the one simulator ahead.

As with the forecast, only moments leave the copy.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from game.content import Content
from game.core import Game
from game.idle import forecast, moves
from game.idle.moves import Move, Verb
from game.refusals import Refusal
from game.state.sections import Forecast
from game.systems import days

LEAST_TOLD_SECONDS = 60
"""A smaller gain counts as none."""

_FOR_TIME_ALONE = frozenset({Verb.WALL, Verb.OFFER, Verb.FEAT})
_FRESH_SECONDS = 300
_RUNS_REMEMBERED = 1024


@dataclass(frozen=True, slots=True)
class Gain:
    """How much later the forecast's death would come. It is negative for a move that hastens it."""

    seconds: int
    at_least: bool = False  # the death is past the horizon on one side, and no more is known


def forecast_after(game: Game, *actions: Callable[[Game], object]) -> Forecast | None:
    """The forecast that the player would see after these, or None if one would be refused."""
    copy = forecast.copy_of(game)
    try:
        for action in actions:
            action(copy)
            days.settle(copy)
    except Refusal:
        return None
    return forecast.run_ahead(copy)


def change(before: Forecast, after: Forecast) -> Gain:
    """For two forecasts of which at least one sees a death."""
    seconds = (after.death_at or after.horizon) - (before.death_at or before.horizon)
    return Gain(seconds, at_least=before.death_at is None or after.death_at is None)


def gain(game: Game, *steps: Move) -> Gain | None:
    """None if a step would be refused, or if no death is in sight to be put off."""
    before = game.save.forecast
    after = after_moves(game, *steps) if before.death_at is not None else None
    return change(before, after) if after else None


def only_loses_time(game: Game, move: Move) -> bool:
    """Whether a move that is made to last longer would bring the end closer.

    Other moves bring goods or growth, which may be worth the time, and cost no forecast here.
    """
    after = after_moves(game, move) if move.verb in _FOR_TIME_ALONE else None
    return seconds_lost(game, after) >= LEAST_TOLD_SECONDS


def seconds_lost(game: Game, after: Forecast | None) -> int:
    """How much closer the end is in a trial's forecast than in the run's own. Zero if it is not."""
    if after is None or after.death_at is None:
        return 0
    before = game.save.forecast
    if before.death_at is None:  # It may be old, and see less far than the trial does.
        before = after_moves(game) or before
    return max(0, -change(before, after).seconds)


def after_moves(game: Game, *steps: Move) -> Forecast | None:
    """As `forecast_after`, but remembered from one look to the next."""
    known = _known_forecasts(game)
    if steps not in known:
        known[steps] = forecast_after(game, *(partial(moves.make, move=step) for step in steps))
    return known[steps]


def _known_forecasts(game: Game) -> dict[tuple[Move, ...], Forecast | None]:
    """Every action makes a new forecast, so looks that share one share their trials for a while.

    In the forecast's own second, it cannot be told from that of another action.
    """
    ahead, now, run = game.save.forecast, game.save.clock.seconds, game.run
    if ahead.made_at == now:
        return {}
    present = run.days_survived, now // _FRESH_SECONDS
    return _memory(game.content, run.run_uuid, ahead.made_at, ahead.death_at, present)


@lru_cache(maxsize=_RUNS_REMEMBERED)
def _memory(_content: Content, *_key: object) -> dict[tuple[Move, ...], Forecast | None]:
    return {}
