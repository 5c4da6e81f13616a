"""Forecasts what happens if the player does nothing more, by running the simulator on a copy.

A forecast says when and how things run out or end. It has no tiles or loot, which stay hidden. It
runs to the digger's death, or to its `horizon` in the rare run that outlasts `forecast_days`.
"""

from game.core import Game
from game.idle.simulator import OfflineSimulator
from game.state.copying import copy_record
from game.state.events import Event, EventKind
from game.state.save import Forecast
from game.systems.digger import death
from game.units import DAY, FOOD, GameSeconds


def look_ahead(game: Game) -> Forecast:
    """Return the forecast, leaving `game` unchanged."""
    return run_ahead(copy_of(game))


def copy_of(game: Game) -> Game:
    return Game(copy_record(game.save), copy_record(game.profile), game.content)


def run_ahead(copy: Game) -> Forecast:
    """Return the forecast for a copy of the game, which this advances and so uses up."""
    now, span = copy.save.clock.seconds, copy.rules.time.forecast_days * DAY
    copy.events.clear()
    OfflineSimulator(copy).simulate(span)

    forecast = Forecast(made_at=now, horizon=now + span, souls_below=copy.save.refuge.souls)
    if copy.run.is_dead:
        forecast.death_at, forecast.cause = copy.save.clock.seconds, copy.run.cause_of_death
        forecast.no_heir = death.why_no_heir(copy)
    # Latest first, so that the earliest event of each kind is the one that stays.
    for event in sorted(copy.events, key=lambda event: event.at, reverse=True):
        _record_event(forecast, event)
    return forecast


def _record_event(forecast: Forecast, event: Event) -> None:
    match event.kind:
        case EventKind.QUEUE_EMPTY:
            forecast.queue_empty_at = event.at
        case EventKind.WALLS_DOWN:
            forecast.walls_down_at = event.at
        case EventKind.TANK_DRY:
            forecast.tank_dry_at, forecast.tank_dry = event.at, event.subject
        case EventKind.STORE_EMPTY if event.subject == FOOD:
            forecast.food_out_at = event.at
        case EventKind.STORE_EMPTY:
            forecast.water_out_at = event.at


def ends_at(forecast: Forecast) -> GameSeconds:
    """Return the time of the death, or the horizon if the digger outlives that."""
    return forecast.horizon if forecast.death_at is None else forecast.death_at


def seconds_left(game: Game) -> int:
    """Return the time until the end of the saved forecast."""
    return ends_at(game.save.forecast) - game.save.clock.seconds


def is_near(game: Game, forecast: Forecast) -> bool:
    """Whether the forecast's death comes within `near_days`."""
    near_until = game.save.clock.seconds + game.rules.time.near_days * DAY
    return forecast.death_at is not None and forecast.death_at <= near_until


def is_stale(game: Game) -> bool:
    """Whether the saved forecast is half over, or an event that it predicts has come."""
    forecast, now = game.save.forecast, game.save.clock.seconds
    moments = (
        (forecast.made_at + forecast.horizon) // 2,
        forecast.queue_empty_at,
        forecast.food_out_at,
        forecast.water_out_at,
        forecast.walls_down_at,
        forecast.tank_dry_at,
    )  # The death is left out, since time stops there.
    return any(moment is not None and moment <= now for moment in moments)
