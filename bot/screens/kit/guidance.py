"""Where the tutorial may speak."""

from bot.screens.kit import advice
from game.core import Game


def first_steps(game: Game) -> advice.Advice:
    """The beat, for any page but the panel, and only while nothing can hurt the digger.

    An heir's guidance is on the panel alone, where it stands after the way to last.
    """
    return advice.beat(game) if game.run.tutorial_clock_frozen else advice.Advice()
