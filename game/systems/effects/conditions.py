"""Conditions: named effects from the tables that are active from one game day until another."""

from game.core import Game
from game.state.save import ActiveCondition
from game.units import WHOLE


def begin(game: Game, key: str, days: int = 0, after_days: int = 0, strength: int = WHOLE) -> None:
    """Start a condition (at `strength` permille), or restart it. Zero `days` means for ever."""
    from_day = game.run.days_survived + after_days
    others = [each for each in game.save.conditions if each.id != key]
    until_day = from_day + days if days else 0
    game.save.conditions = [*others, ActiveCondition(key, from_day, until_day, strength)]
    game.refresh_modifiers()


def at_dawn(game: Game) -> None:
    """Drop the expired conditions, and refresh the modifiers if any starts or ends today."""
    day, conditions = game.run.days_survived, game.save.conditions
    if any(day == each.from_day or 0 < each.until_day <= day for each in conditions):
        game.save.conditions = [each for each in conditions if not 0 < each.until_day <= day]
        game.refresh_modifiers()
