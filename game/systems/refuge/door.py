"""Moves villagers into the refuge (a shelter), and decides their fate when the gate falls."""

from game.core import Game
from game.state.events import EventKind
from game.state.run import Cause
from game.systems.refuge import halls
from game.units import WHOLE, ceil_div, scaled


def set_sending(game: Game, *, on: bool) -> None:
    halls.require_open(game)
    game.save.refuge.is_sending = on


def set_seals_at_breach(game: Game, *, on: bool) -> None:
    halls.require_open(game)
    game.save.refuge.seals_at_breach = on


def max_sent_per_dawn(game: Game) -> int:
    return ceil_div(game.save.village.peak * game.rules.refuge.daily_share, WHOLE)


def at_dawn(game: Game) -> None:
    refuge = game.save.refuge
    halls.at_dawn(game)
    if refuge.is_sending:
        _go_down(game)
    if refuge.first_day:
        refuge.history.append(refuge.souls)


def _go_down(game: Game) -> None:
    """Move villagers to the refuge, where they neither work nor eat, and stay for good."""
    refuge, village = game.save.refuge, game.save.village
    going = min(max_sent_per_dawn(game), village.population, halls.capacity(game) - refuge.souls)
    if going <= 0:
        return
    village.population -= going
    refuge.souls += going
    game.tally.villagers_sheltered += going
    if not refuge.first_day:
        refuge.first_day = game.run.days_survived
        game.emit(EventKind.FIRST_WENT_DOWN, amount=going)


def on_digger_death(game: Game, cause: Cause) -> None:
    """If the gate fell, seal the refuge or kill some of those in it. An empty one is not sealed."""
    refuge = game.save.refuge
    if cause is not Cause.MAW_BREACH or not refuge.souls:
        return
    if refuge.seals_at_breach:
        shut(game)
    elif toll := scaled(refuge.souls, game.rules.refuge.breach_toll):
        refuge.souls -= toll
        refuge.lost += toll
        game.run.villager_deaths += toll
        game.emit(EventKind.REFUGE_TOLL, amount=toll)


def shut(game: Game) -> None:
    game.save.refuge.is_sealed = True
    game.emit(EventKind.DOOR_SEALED, amount=game.save.refuge.souls)
