"""Measures how much sooner an action makes the digger die, so the bot can ask before doing it."""

from dataclasses import dataclass, replace

from game.core import Game
from game.idle import forecast, moves, try_move
from game.idle.moves import Suggestion, Verb
from game.state.save import Forecast
from game.state.village import PendingOutcome


def seconds_lost_by(game: Game, suggestion: Suggestion) -> int:
    """Return the seconds of life that a suggestion costs, or zero if too few to ask about.

    To keep /status fast, only the likely causes are simulated: provoking the monster's extra bite,
    or using goods that villagers would have built into the wall. Others show once the move is made.
    """
    move, orders = suggestion.move, game.save.standing_orders
    if suggestion.seconds or move.verb is Verb.WALL:  # It is known, or meant, to gain time.
        return 0
    changes_dig_goal = move.verb is Verb.DIG and move.subject != game.save.tasks.goal
    uses_wall_goods = changes_dig_goal or any(good in orders.materials for good in suggestion.cost)
    if not ((orders.unlocked and uses_wall_goods) or moves.draws_a_surge(game, move)):
        return 0
    lost = try_move.seconds_lost(game, try_move.forecast_after_moves(game, move))
    return lost if lost > game.rules.advice.costly_seconds else 0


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
        # An old forecast looks less far ahead, so may miss a death. Keep a copy to forecast again.
        is_outdated = saved.death_at is None and saved.made_at < game.save.clock.seconds
        self._game_before = forecast.copy_of(game) if is_outdated else None

    def loss(self, game: Game) -> TimeLoss | None:
        """Return the time lost. Call it once, after the action and its new forecast.

        Return None if no death is forecast, the clock had not started, the digger was or is dead,
        or the run is a new one.
        """
        if game.run.is_dead or game.run.run_uuid != self._run_uuid:
            return None
        outcomes = self._gamble_forecasts(game)
        after = min(outcomes or [game.save.forecast], key=lambda f: f.death_at or f.horizon)
        if after.death_at is None:
            return None
        before = forecast.run_ahead(self._game_before) if self._game_before else self._forecast
        change = try_move.compare(before, after)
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
