"""What comes if the player does nothing more: the same simulator, run ahead on a copy."""

from game.core import Game
from game.idle.simulator import OfflineSimulator
from game.state.events import Event, Happened
from game.state.forks import fork_profile, fork_run
from game.state.sections import Forecast
from game.systems.digger import death
from game.units import DAY, FOOD


def look_ahead(game: Game) -> Forecast:
    """Only moments leave the copy: never a hidden tile, and never loot."""
    return run_ahead(copy_of(game))


def copy_of(game: Game) -> Game:
    """All that the rules can read, to do with as the caller likes."""
    return Game(fork_run(game.save), fork_profile(game.profile), game.content)


def run_ahead(ahead: Game) -> Forecast:
    """The forecast of a copy, which is used up."""
    now, horizon = ahead.save.clock.seconds, ahead.rules.time.forecast_days * DAY
    ahead.events.clear()
    OfflineSimulator(ahead).simulate(horizon)

    forecast = Forecast(made_at=now, horizon=now + horizon, souls_below=ahead.save.refuge.souls)
    if ahead.run.is_dead:
        forecast.death_at, forecast.cause = ahead.save.clock.seconds, ahead.run.cause_of_death
        forecast.no_heir = death.why_no_heir(ahead)
    for event in sorted(ahead.events, key=lambda event: event.at, reverse=True):
        _note(forecast, event)
    return forecast


def _note(forecast: Forecast, event: Event) -> None:
    """Latest first, so that the earliest of each kind is the one that stays."""
    match event.kind:
        case Happened.QUEUE_EMPTY:
            forecast.queue_empty_at = event.at
        case Happened.WALLS_DOWN:
            forecast.walls_down_at = event.at
        case Happened.TANK_DRY:
            forecast.tank_dry_at, forecast.tank_dry = event.at, event.subject
        case Happened.STORE_EMPTY if event.subject == FOOD:
            forecast.food_out_at = event.at
        case Happened.STORE_EMPTY:
            forecast.water_out_at = event.at


def is_stale(game: Game) -> bool:
    """Looking changes nothing, so a forecast holds until one of its moments has passed."""
    forecast, now = game.save.forecast, game.save.clock.seconds
    moments = (
        (forecast.made_at + forecast.horizon) // 2,
        forecast.queue_empty_at,
        forecast.food_out_at,
        forecast.water_out_at,
        forecast.walls_down_at,
        forecast.tank_dry_at,
    )
    return any(moment is not None and moment <= now for moment in moments)
