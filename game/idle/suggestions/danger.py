"""Questions about how near a run is to trouble, answered from its saved forecast."""

from game.core import Game
from game.state.run import Cause


def seconds_left(game: Game) -> int:
    """Return the time until the forecast death, or until the forecast ends if it has none."""
    ahead = game.save.forecast
    return (ahead.death_at or ahead.horizon) - game.save.clock.seconds


def queue_is_short(game: Game) -> bool:
    empty_at = game.save.forecast.queue_empty_at
    soon = game.save.clock.seconds + game.rules.advice.short_queue_seconds
    return not game.save.tasks.tiles or (empty_at is not None and empty_at < soon)


def is_death_near(game: Game) -> bool:
    """Whether death is so near that surviving comes before growing."""
    return seconds_left(game) <= game.rules.advice.peril_seconds


def is_breach_forecast(game: Game) -> bool:
    return game.save.forecast.cause is Cause.MAW_BREACH
