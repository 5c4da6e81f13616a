"""Suggests the moves that keep the village going: repairs, and gathering food and water."""

from game.core import Game
from game.idle.moves import Move, Suggestion, Verb
from game.idle.suggestions import sources
from game.systems.digger import gathering, hand_work
from game.systems.stores import inventory, survival
from game.systems.works import machines
from game.units import FOOD, RATION, WATER, ceil_div, multiply_goods


def repair(game: Game) -> Suggestion | None:
    """Suggest repairing a machine that will soon wear out. Villagers refuel the other kinds."""
    for key, machine in game.save.machines.items():
        entry = game.content.buildings[key]
        left = machines.seconds_left(game, key) if entry.wears else None
        if left is not None and left < game.rules.advice.near_seconds:
            free_loads = machines.free_loads(entry, machine)
            if loads := inventory.times_affordable(game, entry.load, free_loads):
                return Suggestion(Move(Verb.REFILL, key), multiply_goods(entry.load, loads))
    return None


def provisions(game: Game) -> Suggestion | None:
    """Suggest gathering a few days' worth of food or water, if one will soon run out."""
    near, rates = game.rules.advice.near_seconds, survival.village_rates(game)
    shortages = [
        (out, good, rate + survival.digger_rate(game))
        for out, good, rate in zip(_stores_out_at(game), (FOOD, WATER), rates, strict=True)
        if out is not None and out < game.save.clock.seconds + near
    ]
    if not (shortages and hand_work.shifts_left(game)):
        return None
    _, good, rate = min(shortages)
    forage = sources.forage_for(game, good)
    if forage is None or gathering.why_refused(game, forage):
        return None
    each = (gathering.shift_yield(game, forage) or 1) * RATION
    shifts = min(hand_work.shifts_left(game), ceil_div(rate * near, each))
    return Suggestion(Move(Verb.GATHER, forage, sources.useful_shifts(game, forage, shifts)))


def _stores_out_at(game: Game) -> tuple[int | None, int | None]:
    """Return when the food and the water run out, or None if not within the forecast."""
    forecast, stocks, now = game.save.forecast, game.save.survival, game.save.clock.seconds
    return (
        now if stocks.food.short else forecast.food_out_at,
        now if stocks.water.short else forecast.water_out_at,
    )
