"""How scripted players choose between Work and Brace, the two presses that do all the chores."""

from balance.playthrough import Playthrough
from game import routine
from game.idle import try_move
from game.units import HOUR


def is_brace_offered(play: Playthrough) -> bool:
    return play.dies_within(60 * HOUR) and bool(routine.preview(play.game, routine.BRACE))


def press_first(play: Playthrough) -> bool:
    """Press whichever of the two the panel puts first. Return False if it offers neither there."""
    game = play.game
    if play.dies_within(14 * HOUR) and is_brace_offered(play):
        braced, worked = (try_move.forecast_after(game, f) for f in (routine.brace, routine.work))
        if braced and worked and (braced.death_at or 1e18) > (worked.death_at or 1e18):
            return bool(play.do(routine.brace))
    return bool(play.do(routine.work))
