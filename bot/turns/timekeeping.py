"""Converts between real time and the clock of a run (a game), which goes `pace` times as fast.

The simulator takes whole game seconds, so `RunRow.carry` keeps the game milliseconds that are left
over. A negative carry delays the run's clock until real time has made it up.
"""

from bot.clock import SECOND_MS, Millis
from db.runs import RunRow
from game.core import Game
from game.lifecycle.manager import GameManager
from game.units import ceil_div


def wall_time(row: RunRow, game: Game, game_seconds: int) -> Millis:
    """Return the real time at which the run's clock will read `game_seconds`, unless paused."""
    clock = game.save.clock
    game_ms_to_go = (game_seconds - clock.seconds) * SECOND_MS - row.carry
    return row.caught_up_at + ceil_div(game_ms_to_go, clock.pace)


def catch_up(row: RunRow, manager: GameManager, now: Millis) -> None:
    """Simulate the run up to `now`, unless paused. A death sets `row.fell_at` to its real time."""
    game, elapsed = manager.game, max(0, now - row.caught_up_at)
    row.caught_up_at += elapsed
    if not manager.is_running:
        return
    clock = game.save.clock
    row.carry += elapsed * clock.pace
    if row.carry >= SECOND_MS:
        before = clock.seconds
        manager.catch_up(row.carry // SECOND_MS)
        if game.run.is_dead:
            row.carry -= (clock.seconds - before) * SECOND_MS
            row.fell_at, row.carry = wall_time(row, game, clock.seconds), 0
        else:
            row.carry %= SECOND_MS
