"""How much danger a run is in: the word on its picture, and when to warn the player of death."""

from enum import StrEnum

from game.core import Game
from game.state.siege import Threat
from game.systems.siege import maw
from game.systems.stores import survival
from game.units import HOUR, GameSeconds


class RunStatus(StrEnum):
    CALM = "calm"
    BESIEGED = "besieged"  # The Maw (the monster) is eating a wall that will last a while.
    UNEASY = "uneasy"  # The gate will fall soon. It is sooner in `DANGER`, soonest in `CRITICAL`.
    DANGER = "danger"
    NO_FOOD = "no food"
    NO_WATER = "no water"
    CRITICAL = "critical"


def siege_status(game: Game) -> RunStatus:
    threat = maw.worst_threat(game)
    is_besieged = threat is Threat.CALM and maw.is_at_the_wall(game)
    return RunStatus.BESIEGED if is_besieged else RunStatus[threat.name]


def run_status(game: Game) -> RunStatus:
    """Return the overall status. Empty stores outrank every threat except `CRITICAL`."""
    stocks, from_maw = game.save.survival, siege_status(game)
    if from_maw is not RunStatus.CRITICAL:
        if not survival.in_store(stocks.water):
            return RunStatus.NO_WATER
        if not survival.in_store(stocks.food):
            return RunStatus.NO_FOOD
    return from_maw


def warning_lead(game: Game) -> GameSeconds:
    """Return how long before the forecast death the player wants to be warned."""
    return game.profile.settings.warning_lead_hours * HOUR


def warning_at(game: Game) -> GameSeconds | None:
    death_at = game.save.forecast.death_at
    return None if death_at is None else death_at - warning_lead(game)


def is_in_peril(game: Game) -> bool:
    """Whether the digger's forecast death is so near that the player is due a warning."""
    due_at = warning_at(game)
    return due_at is not None and due_at <= game.save.clock.seconds
