"""How things stand, by the forecast that the player is shown."""

from game.core import Game
from game.state.run import Cause


def seconds_left(game: Game) -> int:
    """Until the forecast's death, or as far as it sees."""
    ahead = game.save.forecast
    return (ahead.death_at or ahead.horizon) - game.save.clock.seconds


def queue_is_short(game: Game) -> bool:
    """By the forecast, which the player is shown."""
    empty_at = game.save.forecast.queue_empty_at
    soon = game.save.clock.seconds + game.rules.advice.short_queue_seconds
    return not game.save.tasks.tiles or (empty_at is not None and empty_at < soon)


def is_pressed(game: Game) -> bool:
    """Lasting comes before growing. It begins well before the peril that brings a warning."""
    return seconds_left(game) <= game.rules.advice.peril_seconds


def is_besieged(game: Game) -> bool:
    """Whether the death in sight is the Maw's doing."""
    return game.save.forecast.cause is Cause.MAW_BREACH
