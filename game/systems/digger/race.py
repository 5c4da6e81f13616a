"""Records laps for the leaderboard's race. A lap is (day, depth, tiles dug) on a set day.

In the tutorial, digging starts before the day clock does. To be fair, such a run takes each lap
`head_start_seconds` before dawn. Other runs need no laps: `run.history` has each dawn.
"""

from game.core import Game
from game.units import DAY


def _race_seconds(game: Game) -> int:
    """Return the game time since the run began, including its head start."""
    run = game.run
    return run.head_start_seconds + run.days_survived * DAY + game.save.clock.day_seconds


def max_step_seconds(game: Game, limit: int) -> int:
    """Shorten a simulator step of `limit` seconds so that it ends at the next lap."""
    run = game.run
    is_frozen = run.tutorial_clock_frozen
    takes_laps = bool(game.save.tasks.tiles) if is_frozen else run.head_start_seconds > 0
    if takes_laps:
        now = _race_seconds(game)
        for day in game.rules.seasons.race_days:
            if 0 < day * DAY - now < limit:
                limit = day * DAY - now
    return limit


def take_lap(game: Game) -> None:
    """Record a lap if one is due at this second. Called after each simulator step."""
    run = game.run
    if run.head_start_seconds and not _race_seconds(game) % DAY:
        day = _race_seconds(game) // DAY
        if day in game.rules.seasons.race_days and not (run.laps and run.laps[-1][0] == day):
            run.laps.append((day, run.depth_reached, run.blocks_mined))
