"""The bell: when a village rings it, and what an answer costs. It buys real time, and no days."""

from game.core import Game
from game.idle import peril
from game.state.events import Happened
from game.systems.digger import hands
from game.units import GameSeconds


def rings_at(game: Game) -> GameSeconds | None:
    """None unless the player lets it ring, the clock runs and a death is in sight."""
    death_at = game.save.forecast.death_at
    if death_at is None or not game.profile.settings.bell or not game.is_ticking:
        return None
    return death_at - game.content.bell.lead_seconds


def has_cause(game: Game) -> bool:
    moment = rings_at(game)
    return moment is not None and moment <= game.save.clock.seconds


def is_yet_to_offer(game: Game) -> bool:
    is_due = game.run.days_survived >= game.content.bell.offered_day
    return game.profile.settings.bell is None and is_due and game.is_ticking


def answer(game: Game) -> None:
    """The shift is worked in another's village, so it draws no surge on one's own."""
    game.require_active()
    hands.require_shift(game)
    game.save.hands.shift_seconds -= game.rules.shifts.regain_seconds
    game.profile.bells_answered += 1
    game.emit(Happened.BELL_ANSWERED, amount=game.profile.bells_answered)


def may_run_on(game: Game) -> bool:
    """Out of danger, a held clock is only a wait."""
    return game.is_ticking and not (peril.is_in_peril(game) or has_cause(game))


def run_on(game: Game) -> None:
    """The hold is real time, so it is the turn that gives it up, on hearing of this."""
    if may_run_on(game):
        game.emit(Happened.CLOCK_RELEASED)
