"""Storing a prepared game, just as a turn would have."""

from bot.turns.open_run import OpenRun
from db.runs import RunRow, Stored
from game.lifecycle.manager import GameManager


def planted(user_id, game, now, *, may_warn=True):
    """The statements that make `game` the run of a player who has none, caught up to `now`."""
    row = RunRow(user_id, caught_up_at=now, fell_at=now if game.run.is_dead else None)
    game.refresh_modifiers()
    manager = GameManager(game)
    manager.renew_forecast()
    run = OpenRun(Stored(row, b"", None, None, None, {}), manager, now)
    row.may_warn = may_warn
    return run.statements()
