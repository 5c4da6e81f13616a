"""Finds how a move would change the digger's time of death, by making it on a copy of the game.

A forecast looks only as far as its `horizon`. Its `death_at` is None if the digger outlives that.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from game.content import Content
from game.core import Game
from game.idle import forecast, moves
from game.idle.moves import Move
from game.refusals import Refusal
from game.routine import Routine, carry_out
from game.state.save import Forecast
from game.state.village import PendingOutcome
from game.systems import days
from game.systems.mine import rooms

MIN_SHOWN_SECONDS = 60  # A smaller gain or loss counts as none.
_CACHE_SECONDS = 300  # of game time
_MAX_CACHED_RUNS = 1024


@dataclass(frozen=True, slots=True)
class TimeGain:
    """How much later the digger would die. It is negative if they would die sooner."""

    seconds: int
    at_least: bool = False  # one forecast has no death, so the true difference may be greater


def copy_after(game: Game, action: Callable[[Game], object]) -> Game | None:
    """Return a copy of the game with the action applied, or None if it would be refused."""
    copy = forecast.copy_of(game)
    try:
        action(copy)
    except Refusal:
        return None
    days.after_action(copy)
    return copy


def forecast_after(game: Game, action: Callable[[Game], object]) -> Forecast | None:
    """Return the forecast after an action, or None if it would be refused."""
    copy = copy_after(game, action)
    return None if copy is None else forecast.run_ahead(copy)


def compare(before: Forecast, after: Forecast) -> TimeGain:
    """Return how much later the death is in `after`, the newer forecast."""
    seconds = forecast.ends_at(after) - forecast.ends_at(before)
    if before.death_at is None:  # Nothing is known past its horizon, so no gain can be claimed.
        seconds = min(0, seconds)
    return TimeGain(seconds, at_least=before.death_at is None or after.death_at is None)


def time_gained(game: Game, move: Move) -> TimeGain | None:
    """Return the time that a move gains, or None if it is refused or no death is near."""
    before = game.save.forecast
    after = forecast_after_move(game, move) if forecast.is_near(game, before) else None
    return compare(before, after) if after else None


def only_loses_time(game: Game, move: Move) -> bool:
    """Whether a move whose only purpose is to delay the death would bring it closer."""
    return seconds_lost(game, forecast_after_move(game, move)) >= MIN_SHOWN_SECONDS


def seconds_lost(game: Game, after: Forecast | None) -> int:
    """Return how much sooner the death is in `after` than in the saved forecast, if it is near."""
    if after is None or not forecast.is_near(game, after):
        return 0
    return max(0, -compare(game.save.forecast, after).seconds)


def forecast_after_move(game: Game, move: Move) -> Forecast | None:
    return _cached_forecast(game, move, partial(moves.make, move=move))


def forecast_after_routine(game: Game, routine: Routine) -> Forecast | None:
    return _cached_forecast(game, routine, partial(carry_out, routine=routine))


def relic_forecasts(game: Game, room: str) -> dict[str, Forecast | None]:
    """Return the forecast after choosing each relic (item) of a room, with harmful ones last."""
    before = game.save.forecast
    forecasts = {
        relic: forecast_after(game, partial(rooms.keep, relic=relic))
        for relic in game.save.relics.offers[room]
    }
    return dict(sorted(forecasts.items(), key=lambda entry: _dies_sooner(before, entry[1])))


def _dies_sooner(before: Forecast, after: Forecast | None) -> bool:
    return after is not None and compare(before, after).seconds < 0


def _cached_forecast(
    game: Game, key: Move | Routine, action: Callable[[Game], object]
) -> Forecast | None:
    cache = _forecast_cache(game)
    if key not in cache:
        cache[key] = forecast_after(game, action)
    return cache[key]


def _forecast_cache(game: Game) -> dict[Move | Routine, Forecast | None]:
    """Return the run's cache. It lasts until an action or a dawn, and at most `_CACHE_SECONDS`."""
    saved, now, run = game.save.forecast, game.save.clock.seconds, game.run
    if saved.made_at == now:  # Do not cache: another action this second could share the key.
        return {}
    period = run.days_survived, now // _CACHE_SECONDS
    return _cache_for(game.content, run.run_uuid, saved.made_at, saved.death_at, period)


@lru_cache(maxsize=_MAX_CACHED_RUNS)
def _cache_for(_content: Content, *_key: object) -> dict[Move | Routine, Forecast | None]:
    return {}  # `lru_cache` returns this same dict for the same arguments, and callers fill it.


@dataclass(frozen=True, slots=True)
class TimeLoss:
    seconds: int  # how much sooner the digger dies; negative if the action gained time
    after: Forecast  # the forecast after the action
    at_least: bool  # no death was forecast before the action, so the true loss may be greater
    at_worst: bool  # the action is a gamble, and this is its worse outcome


class Baseline:
    """The forecast from before an action, kept to compare with the one after it."""

    def __init__(self, game: Game) -> None:
        run, saved = game.run, game.save.forecast
        self._forecast, self._pending_outcomes = saved, [*game.save.council.upshots]
        self._run_uuid = None if run.is_dead or run.tutorial_clock_frozen else run.run_uuid

    def loss(self, game: Game, *, however_far: bool = False) -> TimeLoss | None:
        """Return the time lost. Call it once, after the action and its new forecast.

        Return None if the clock had not started, the digger was or is dead, or the run is a new
        one. Without `however_far`, also return None if the death is not near.
        """
        if game.run.is_dead or game.run.run_uuid != self._run_uuid:
            return None
        outcomes = self._gamble_forecasts(game)
        after = min(outcomes or [game.save.forecast], key=forecast.ends_at)
        if not (however_far or forecast.is_near(game, after)):
            return None
        change = compare(self._forecast, after)
        return TimeLoss(-change.seconds, after, change.at_least, bool(outcomes))

    def _gamble_forecasts(self, game: Game) -> list[Forecast]:
        """If the action began a gamble, forecast each outcome, so as not to reveal the real one."""
        for pending in game.save.council.upshots:
            count = len(game.content.answers[pending.answer].later)
            if count > 1 and pending not in self._pending_outcomes:
                return [_forecast_with_outcome(game, pending, outcome) for outcome in range(count)]
        return []


def _forecast_with_outcome(game: Game, pending: PendingOutcome, outcome: int) -> Forecast:
    copy = forecast.copy_of(game)
    upshots = copy.save.council.upshots
    upshots[upshots.index(pending)] = replace(pending, outcome=outcome)
    return forecast.run_ahead(copy)
