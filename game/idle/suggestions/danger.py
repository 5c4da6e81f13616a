"""Questions about how near a run is to trouble, answered from its saved forecast."""

from game.core import Game
from game.idle import forecast
from game.state.run import Cause
from game.units import DAY


def seconds_left(game: Game) -> int:
    """Return the time until the forecast death, up to `near_days`."""
    left = forecast.ends_at(game.save.forecast) - game.save.clock.seconds
    return min(left, game.rules.time.near_days * DAY)


def queue_is_short(game: Game) -> bool:
    empty_at = game.save.forecast.queue_empty_at
    soon = game.save.clock.seconds + game.rules.advice.short_queue_seconds
    return not game.save.tasks.tiles or (empty_at is not None and empty_at < soon)


def is_death_near(game: Game) -> bool:
    """Whether death is so near that surviving comes before growing."""
    return seconds_left(game) <= game.rules.advice.peril_seconds


def is_breach_forecast(game: Game) -> bool:
    ahead = game.save.forecast
    return ahead.cause is Cause.MAW_BREACH and forecast.is_near(game, ahead)
