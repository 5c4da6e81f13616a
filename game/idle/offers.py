"""Decides whether to offer Work and Brace, the two presses that do the chores, and which is first.

While the death is far off only Work is offered, and nothing is simulated. Nearer to it, each is
tried on a copy of the game. That copy digs hidden tiles, so only a rounded time comes out of it.
"""

from dataclasses import dataclass

from game import routine
from game.core import Game
from game.idle import forecast, try_move
from game.idle.moves import Move
from game.refusals import Reason, Refusal
from game.routine import BRACE, WORK, Routine
from game.units import HOUR


@dataclass(frozen=True, slots=True)
class Offer:
    routine: Routine
    steps: list[Move]  # those that it would begin with
    leaves_seconds: int | None = None  # roughly how long it leaves to live; None if not simulated
    delays_death: bool = False


@dataclass(frozen=True, slots=True)
class Offers:
    """Each is None if it has nothing to do. Brace is also None unless it would last longer."""

    work: Offer | None = None
    brace: Offer | None = None
    first: Offer | None = None  # the one to press; None if it is best to press neither


def on_offer(game: Game) -> Offers:
    """Return what the panel offers. The saved forecast must reflect the last action."""
    if not is_time_to_brace(game):
        work = Offer(WORK, steps) if (steps := routine.preview(game, WORK)) else None
        return Offers(work, first=work)
    work, brace = _try(game, WORK), _try_brace(game)
    if work and brace and _leaves(brace) <= _leaves(work):
        brace = None
    if is_urgent(game):
        first = brace or (None if work and seconds_lost(game, work) else work)
        return Offers(work, brace, first)
    gains_enough = brace and _leaves(brace) > _rounded(forecast.seconds_left(game))
    return Offers(work, brace if gains_enough else None, first=work)


def first_routine(game: Game) -> Routine | None:
    """Return the routine of `on_offer(game).first`, and simulate only if that could change it."""
    if not is_urgent(game):
        return WORK if routine.preview(game, WORK) else None
    first = on_offer(game).first
    return first.routine if first else None


def rescues(game: Game) -> list[Offer]:
    """Return what a warning offers: Brace if it helps, and before it Work if that lasts longer."""
    work, brace = _try(game, WORK), _try_brace(game)
    is_work_better = work and work.delays_death and (not brace or _leaves(work) > _leaves(brace))
    return [offer for offer in (work if is_work_better else None, brace) if offer]


def is_time_to_brace(game: Game) -> bool:
    return game.is_ticking and forecast.seconds_left(game) < game.rules.work.brace_offered_seconds


def is_urgent(game: Game) -> bool:
    return game.is_ticking and forecast.seconds_left(game) < game.rules.work.brace_first_seconds


def seconds_lost(game: Game, offer: Offer) -> int:
    """Return roughly how much closer an offer brings the death, or zero if too little to matter."""
    lost = 0 if offer.leaves_seconds is None else forecast.seconds_left(game) - offer.leaves_seconds
    return lost if lost > game.rules.time.costly_seconds else 0


def accept(game: Game, chosen: Routine, *, only_if_offered: bool = False) -> list[Move]:
    """Do a routine's chores. Refuse if there are none, as after a press that has just done them.

    With `only_if_offered`, also refuse to brace if the death is no longer near.
    """
    if chosen is BRACE:
        game.require_started()
        if only_if_offered and routine.preview(game, BRACE) and not is_time_to_brace(game):
            raise Refusal(Reason.NO_NEED_TO_BRACE)
    if steps := routine.carry_out(game, chosen):
        game.save.ledger.add(game.tally)  # The panel has room for only a part of what was done.
        return steps
    raise Refusal(Reason.NO_CHORES)


def _try(game: Game, tried: Routine) -> Offer | None:
    steps = routine.preview(game, tried)
    if not (steps and (after := try_move.forecast_after_routine(game, tried))):
        return None
    gain = try_move.compare(game.save.forecast, after).seconds
    left = forecast.ends_at(after) - game.save.clock.seconds
    return Offer(tried, steps, _rounded(left), delays_death=gain >= try_move.MIN_SHOWN_SECONDS)


def _try_brace(game: Game) -> Offer | None:
    brace = _try(game, BRACE)
    return brace if brace and brace.delays_death else None


def _rounded(seconds: int) -> int:
    """Round to the nearest hour, or from 24 hours on to the nearest three."""
    unit = HOUR if seconds < 24 * HOUR else 3 * HOUR
    return (seconds + unit // 2) // unit * unit


def _leaves(offer: Offer) -> int:
    return offer.leaves_seconds or 0
