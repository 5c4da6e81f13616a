"""Game time by the wall clock: lengths of time, countdowns and Discord's timestamps."""

from bot.turns.turn import Turn
from game.durations import spell
from game.units import ceil_div


def span(turn: Turn[object], game_seconds: int) -> str:
    """A stretch of game time, by the wall clock: `9 h 12 m`."""
    return spell(turn.real_seconds(game_seconds))


def real_span(game_seconds: int, pace: int) -> str:
    """As `span`, where there is no run."""
    return spell(ceil_div(game_seconds, pace))


def wait(turn: Turn[object], game_seconds: int) -> str:
    """As `span`, for a stretch that begins now: it counts the time for which the clock is held."""
    return spell(turn.held_seconds + turn.real_seconds(game_seconds))


def until(turn: Turn[object], moment: int) -> str:
    """The span from now to a moment on the run's clock."""
    return wait(turn, moment - turn.game.save.clock.seconds)


def stamp(unix: int, style: str = "R") -> str:
    """Discord shows it in the reader's own time, but only in descriptions and field values."""
    return f"<t:{unix}:{style}>"


def when(turn: Turn[object], moment: int) -> str:
    """`in 3 hours`, counting down, for a moment to come. While the clock stands, a plain span."""
    if turn.game.save.clock.is_paused:
        return f"in {until(turn, moment)}"
    return stamp(turn.unix(moment))


def after(turn: Turn[object], game_seconds: int) -> str:
    """As `when`, for the moment that lies that far ahead."""
    return when(turn, turn.game.save.clock.seconds + game_seconds)
