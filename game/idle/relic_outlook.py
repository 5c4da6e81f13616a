"""What each relic of a room would do to the forecast."""

from functools import partial

from game.core import Game
from game.idle import foresight
from game.state.sections import Forecast
from game.systems.mine import rooms


def of_offer(game: Game, room: str) -> dict[str, Forecast | None]:
    """As they lie, but with any that would hasten the end last. None while the run stands still."""
    ahead = {
        relic: foresight.forecast_after(game, partial(rooms.keep, relic=relic))
        for relic in game.save.relics.offers[room]
    }
    return dict(sorted(ahead.items(), key=lambda entry: _hastens(game.save.forecast, entry[1])))


def _hastens(before: Forecast, after: Forecast | None) -> bool:
    if after is None or after.death_at is None:
        return False
    return after.death_at < (before.death_at or before.horizon)
