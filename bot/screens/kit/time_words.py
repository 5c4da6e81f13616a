"""Describes game time in real time: as lengths, as countdowns and as Discord timestamps.

A `moment` is a time in seconds on the run's clock, which runs at `pace` game seconds per real
second. That clock can be delayed, as by an outage. A wait includes the delay, and a span does not.
"""

from bot.turns.turn import Turn
from game.durations import duration_text
from game.units import ceil_div


def span(turn: Turn[object], game_seconds: int) -> str:
    """Describe a length of game time: `9 h 12 m`."""
    return duration_text(turn.real_seconds(game_seconds))


def span_at_pace(game_seconds: int, pace: int) -> str:
    return duration_text(ceil_div(game_seconds, pace))


def wait(turn: Turn[object], game_seconds: int) -> str:
    return duration_text(turn.delay_seconds + turn.real_seconds(game_seconds))


def until(turn: Turn[object], moment: int) -> str:
    return wait(turn, moment - turn.game.save.clock.seconds)


def dawn_of(turn: Turn[object], day: int) -> int:
    """Return the moment at which a game day begins."""
    return turn.game.save.clock.seconds + turn.game.seconds_to_day(day)


def timestamp(unix: int, style: str = "R") -> str:
    """Return Discord's markup for a Unix time ("R" is relative). Embed titles cannot show it."""
    return f"<t:{unix}:{style}>"


def when(turn: Turn[object], moment: int) -> str:
    """Return a live countdown to `moment` (`in 3 hours`), or fixed text while the run is paused."""
    if turn.game.save.clock.is_paused:
        return f"in {until(turn, moment)}"
    return timestamp(turn.unix(moment))


def after(turn: Turn[object], game_seconds: int) -> str:
    """Return a countdown, as `when` does, to the moment `game_seconds` from now."""
    return when(turn, turn.game.save.clock.seconds + game_seconds)
