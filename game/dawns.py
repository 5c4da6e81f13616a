"""How far off a dawn is, in game seconds. One that has passed is below zero."""

from game.core import Game
from game.units import DAY, GameSeconds


def seconds_to(game: Game, count: int = 1) -> GameSeconds:
    """Until that many more have come."""
    return count * DAY - game.save.clock.day_seconds


def seconds_to_day(game: Game, day: int) -> GameSeconds:
    return seconds_to(game, day - game.run.days_survived)
