"""The rules of the bell, which a village rings to ask its server for help before the digger dies.

Another player answers by giving up one shift of work. Each answer delays the run's clock, so the
player gains real time to come back. Their character, the digger, survives no extra game days.
"""

from game.core import Game
from game.idle import status
from game.state.events import EventKind
from game.systems.digger import hand_work
from game.units import GameSeconds


def rings_at(game: Game) -> GameSeconds | None:
    """Return when to ring, or None with the bell off, the clock stopped or no death forecast."""
    death_at = game.save.forecast.death_at
    if death_at is None or not game.profile.settings.bell or not game.is_ticking:
        return None
    return death_at - game.content.bell.lead_seconds


def is_due_to_ring(game: Game) -> bool:
    moment = rings_at(game)
    return moment is not None and moment <= game.save.clock.seconds


def should_offer(game: Game) -> bool:
    """Whether to ask the player to enable the bell. It is asked until they say yes or no."""
    is_old_enough = game.run.days_survived >= game.content.bell.offered_day
    return game.profile.settings.bell is None and is_old_enough and game.is_ticking


def answer(game: Game) -> None:
    """Spend a shift on another player's bell. Unlike a shift at home, it provokes no attack."""
    game.require_active()
    hand_work.require_shifts(game)
    game.save.hands.shift_seconds -= game.rules.shifts.regain_seconds
    game.profile.bells_answered += 1
    game.emit(EventKind.BELL_ANSWERED, amount=game.profile.bells_answered)


def may_release_clock(game: Game) -> bool:
    """Whether the player may give up the delay, which is useless once the danger has passed."""
    return game.is_ticking and not (status.is_in_peril(game) or is_due_to_ring(game))


def release_clock(game: Game) -> None:
    """Emit `CLOCK_RELEASED`. The bot, which manages real time, then drops the remaining delay."""
    if may_release_clock(game):
        game.emit(EventKind.CLOCK_RELEASED)
