"""The race's clock, which starts with the digging.

A first run's queue digs before a calling starts the day clock. That time is a head start, so the
run's laps are taken as much earlier. A run with none has its laps in `run.history`, at dawn.
"""

from game.core import Game
from game.units import DAY


def _seconds(game: Game) -> int:
    run = game.run
    return run.head_start_seconds + run.days_survived * DAY + game.save.clock.day_seconds


def steady_seconds(game: Game, limit: int) -> int:
    """Until the next lap."""
    run = game.run
    if bool(game.save.tasks.tiles) if run.tutorial_clock_frozen else run.head_start_seconds > 0:
        now = _seconds(game)
        for day in game.rules.seasons.race_days:
            if 0 < day * DAY - now < limit:
                limit = day * DAY - now
    return limit


def take_lap(game: Game) -> None:
    """After each step of the simulator."""
    run = game.run
    if run.head_start_seconds and not _seconds(game) % DAY:
        day = _seconds(game) // DAY
        if day in game.rules.seasons.race_days and not (run.laps and run.laps[-1][0] == day):
            run.laps.append((day, run.depth_reached, run.blocks_mined))
