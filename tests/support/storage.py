"""Storing a prepared game, just as a turn would have."""

from bot.turns.open_run import OpenRun
from db.runs import Stored
from game.lifecycle.manager import GameManager


def planted(user_id, game, now, *, may_warn=True):
    """The statements that make `game` the run of a player who has none, caught up to `now`."""
    stored = Stored.new(user_id, now)
    stored.run.fell_at, stored.run.may_warn = now if game.run.is_dead else None, may_warn
    game.refresh_modifiers()
    manager = GameManager(game)
    manager.renew_forecast()
    return OpenRun(stored, manager, now).statements()
