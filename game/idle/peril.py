"""When a player is owed a warning: one lead before the forecast's death, unless they saw it."""

from game.core import Game
from game.units import HOUR, GameSeconds


def lead(game: Game) -> GameSeconds:
    return game.profile.settings.warning_lead_hours * HOUR


def begins_at(game: Game) -> GameSeconds | None:
    death_at = game.save.forecast.death_at
    return None if death_at is None else death_at - lead(game)


def is_in_peril(game: Game) -> bool:
    """A visit in peril tells how long is left, and so takes the warning's place."""
    moment = begins_at(game)
    return moment is not None and moment <= game.save.clock.seconds
