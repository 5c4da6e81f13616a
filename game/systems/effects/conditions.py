"""Effects that hold for some dawns: `save.conditions`."""

from game.core import Game
from game.state.sections import HeldCondition
from game.units import WHOLE


def begin(game: Game, key: str, days: int = 0, after_days: int = 0, strength: int = WHOLE) -> None:
    """With no `days` it never ends. One that is held already starts afresh, and does not stack."""
    first = game.run.days_survived + after_days
    others = [held for held in game.save.conditions if held.id != key]
    game.save.conditions = [*others, HeldCondition(key, first, days and first + days, strength)]
    game.refresh_modifiers()


def turn(game: Game) -> None:
    """At dawn."""
    day, held = game.run.days_survived, game.save.conditions
    if any(day == one.from_day or 0 < one.until_day <= day for one in held):
        game.save.conditions = [one for one in held if not 0 < one.until_day <= day]
        game.refresh_modifiers()
