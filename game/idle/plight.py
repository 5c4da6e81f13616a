"""The one word for how a living run stands, on the picture and in a screen's colour."""

from enum import StrEnum

from game.core import Game
from game.state.sections import Threat
from game.systems.siege import maw
from game.systems.stores import survival


class Plight(StrEnum):
    CALM = "calm"
    BESIEGED = "besieged"  # The Maw is chewing, at a wall that will hold for a while.
    UNEASY = "uneasy"
    DANGER = "danger"
    NO_FOOD = "no food"
    NO_WATER = "no water"
    CRITICAL = "critical"


def siege(game: Game) -> Plight:
    """By the Maw alone."""
    threat = maw.worst_threat(game)
    is_besieged = threat is Threat.CALM and maw.is_at_the_wall(game)
    return Plight.BESIEGED if is_besieged else Plight[threat.name]


def plight(game: Game) -> Plight:
    """Empty stores count for more than any threat but the last."""
    stocks, of_siege = game.save.survival, siege(game)
    if of_siege is not Plight.CRITICAL:
        if not survival.in_store(stocks.water):
            return Plight.NO_WATER
        if not survival.in_store(stocks.food):
            return Plight.NO_FOOD
    return of_siege
