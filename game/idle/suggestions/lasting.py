"""To last: whatever puts off the nearest trouble in the forecast."""

from game.core import Game
from game.idle.moves import Move, Suggestion, Verb
from game.idle.suggestions import growing, sources, walling
from game.idle.suggestions.errands import Errands
from game.state.run import Cause
from game.systems.digger import gathering, hands
from game.systems.stores import inventory, survival
from game.systems.works import machines
from game.units import FOOD, RATION, WATER, ceil_div, times


def to_last(game: Game, errands: Errands) -> Suggestion | None:
    """The wall gets only what the next building can spare, unless the Maw is nearly through."""
    advice = game.rules.advice
    if _breach_within(game, advice.near_seconds):
        return _hold_out(game, errands)
    plain = game.rules.walls.plain_materials
    step = repair(game) or provisions(game) or walling.wall(game, errands.spare, plain)
    if step or not _breach_within(game, advice.wary_seconds):
        return step
    shifts = hands.shifts(game)
    spare = shifts - sum(foray.move.amount for foray in errands.forays)
    return walling.quarry(game, min(shifts, max(1, spare))) or walling.prepare(game, errands.spare)


def _hold_out(game: Game, errands: Errands) -> Suggestion | None:
    advice, stock = game.rules.advice, game.save.inventory
    # Bare hands dig so little that the stone of a pick does more there than in the wall.
    if (
        not game.save.picks
        and errands.ready
        and errands.ready[0].move.subject in game.content.picks
    ):
        return errands.ready[0]
    wall = walling.wall(game, stock, game.content.materials)
    good_wall = wall if wall and wall.seconds >= advice.good_wall_seconds else None
    if good_wall and _breach_within(game, advice.urgent_seconds):
        return good_wall
    if any(_is_within(game, out, advice.urgent_seconds) for out in _stores_out_at(game)) and (
        relief := repair(game) or provisions(game)
    ):
        return relief
    return (
        good_wall
        or growing.grave(game)
        or walling.quarry(game, hands.shifts(game))
        or wall
        or provisions(game)
        or walling.prepare(game, stock)
    )


def _is_within(game: Game, moment: int | None, seconds: int) -> bool:
    return moment is not None and moment < game.save.clock.seconds + seconds


def _breach_within(game: Game, seconds: int) -> bool:
    forecast = game.save.forecast
    return forecast.cause is Cause.MAW_BREACH and _is_within(game, forecast.death_at, seconds)


def _stores_out_at(game: Game) -> tuple[int | None, int | None]:
    """Food, then water."""
    forecast, stocks, now = game.save.forecast, game.save.survival, game.save.clock.seconds
    return (
        now if stocks.food.short else forecast.food_out_at,
        now if stocks.water.short else forecast.water_out_at,
    )


def repair(game: Game) -> Suggestion | None:
    """Villagers refill every other machine themselves."""
    for key, machine in game.save.machines.items():
        entry = game.content.buildings[key]
        left = machines.seconds_left(game, key) if entry.wears else None
        if left is not None and left < game.rules.advice.near_seconds:
            loads = inventory.affordable(game, entry.load, machines.room(entry, machine))
            if loads:
                return Suggestion(Move(Verb.REFILL, key), times(entry.load, loads))
    return None


def provisions(game: Game) -> Suggestion | None:
    """Enough shifts for the next few days, of whichever store runs out first."""
    rates = survival.village_rates(game)
    shortages = [
        (out, good, rate + survival.digger_rate(game))
        for out, good, rate in zip(_stores_out_at(game), (FOOD, WATER), rates, strict=True)
        if _is_within(game, out, game.rules.advice.near_seconds)
    ]
    if not (shortages and hands.shifts(game)):
        return None
    _, good, rate = min(shortages)
    forage = sources.forage_for(game, good)
    if forage is None or gathering.obstacle(game, forage):
        return None
    each = (gathering.shift_yield(game, forage) or 1) * RATION
    shifts = min(hands.shifts(game), ceil_div(rate * game.rules.advice.near_seconds, each))
    return Suggestion(Move(Verb.GATHER, forage, shifts), seconds=shifts * each // rate)
