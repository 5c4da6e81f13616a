"""How scripted players choose between Work and Brace, the two presses that do all the chores."""

from balance.playthrough import Playthrough
from game import routine
from game.idle import offers


def is_brace_offered(play: Playthrough) -> bool:
    play.renew_forecast()
    return offers.is_time_to_brace(play.game) and offers.on_offer(play.game).brace is not None


def press_first(play: Playthrough) -> bool:
    """Press whichever of the two the panel puts first. Return False if it offers neither there."""
    play.renew_forecast()
    first = offers.first_routine(play.game)
    return first is not None and bool(play.do(routine.carry_out, first))
