"""The panel's two suggestions: one to last and one to grow. Either may be None.

They are read from what the player can see and from the saved forecast. Nothing is simulated, and
a suggestion that is followed at once is never refused.
"""

from game.core import Game
from game.idle.moves import Move, Suggestion, Verb
from game.idle.suggestions import growing, lasting, wants

__all__ = ["suggest"]


def suggest(game: Game) -> tuple[Suggestion | None, Suggestion | None]:
    """For a run whose clock is going."""
    if game.save.clock.is_paused or game.run.tutorial_clock_frozen:
        return None, None
    errands = wants.next_errands(game)
    to_last, to_grow = lasting.to_last(game, errands), growing.to_grow(game, errands)
    if to_last and to_grow and _is_same(to_last.move, to_grow.move):
        return to_last, None
    return to_last, to_grow


def _is_same(one: Move, other: Move) -> bool:
    """Two sizes of one foray are not worth two buttons."""
    return one == other or (one.verb is other.verb is Verb.GATHER and one.subject == other.subject)
