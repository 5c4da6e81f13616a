"""Finds whether Brace would have saved a dead digger, by trying it on a revived copy."""

from game import routine
from game.core import Game
from game.idle import forecast, try_move
from game.idle.try_move import TimeGain
from game.state.run import Cause
from game.units import DAY


def missed_rescue(dead_game: Game) -> TimeGain | None:
    """Return how much longer a Brace at the last moment would have lasted, if a day or more."""
    game = _revived_copy(dead_game)
    after = try_move.forecast_after(game, routine.brace)
    if after is None:
        return None
    seconds = forecast.ends_at(after) - game.save.clock.seconds
    return TimeGain(seconds, at_least=after.death_at is None) if seconds >= DAY else None


def _revived_copy(dead_game: Game) -> Game:
    game = forecast.copy_of(dead_game)
    game.save.forecast.cause = game.run.cause_of_death  # Brace works against the forecast's cause.
    game.run.is_dead, game.run.cause_of_death = False, Cause.NONE
    game.save.update_pause()
    for front in game.save.maw.fronts:
        front.gate_hp = front.gate_hp or 1
    return game
