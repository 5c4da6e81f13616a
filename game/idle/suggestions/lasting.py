"""To last: whatever puts off the nearest trouble in the forecast."""

from game.core import Game
from game.idle.moves import Move, Suggestion, Verb
from game.idle.suggestions import sources
from game.idle.suggestions.errands import Errands
from game.state.run import Cause
from game.state.sections import DEEPER
from game.systems import gathering, goods, hands, machines, survival, walls
from game.units import FOOD, RATION, WATER, Goods, ceil_div, times


def to_last(game: Game, errands: Errands) -> Suggestion | None:
    """The wall gets only what the next building can spare, unless the Maw is nearly through."""
    forecast = game.save.forecast
    if forecast.cause is Cause.MAW_BREACH and _is_near(game, forecast.death_at):
        return _wall(game, game.save.inventory) or _quarry(game) or _provisions(game)
    return repair(game) or _provisions(game) or _wall(game, errands.spare)


def _is_near(game: Game, moment: int | None) -> bool:
    return moment is not None and moment < game.save.clock.seconds + game.rules.advice.near_seconds


def _wall(game: Game, stock: Goods) -> Suggestion | None:
    front, best = walls.weakest_front(game), None
    most = game.rules.advice.least_wall_seconds
    for material in game.rules.walls.plain_materials:
        held = stock.get(material, 0)
        if held and walls.seconds_bought(game, front, material, held) > most:
            blocks = min(held, walls.room_for(game, front, material), walls.MOST_BLOCKS)
            if (seconds := walls.seconds_bought(game, front, material, blocks)) > most:
                most = seconds
                best = Suggestion(Move(Verb.WALL, material, blocks), {material: blocks}, seconds)
    return best


def _quarry(game: Game) -> Suggestion | None:
    """The deepest rock within reach is the hardest."""
    if hands.shifts(game) and sources.can_dig(game, DEEPER):
        return Suggestion(Move(Verb.DIG, DEEPER, hands.shifts(game)))
    return None


def repair(game: Game) -> Suggestion | None:
    """Villagers refill every other machine themselves."""
    for key, machine in game.save.machines.items():
        entry = game.content.buildings[key]
        left = machines.seconds_left(game, key) if entry.wears else None
        if left is not None and left < game.rules.advice.near_seconds:
            loads = machines.room(entry, machine)
            loads = min(loads, *(goods.held(game, good) // n for good, n in entry.load.items()))
            if loads:
                return Suggestion(Move(Verb.REFILL, key), times(entry.load, loads))
    return None


def _provisions(game: Game) -> Suggestion | None:
    """Enough shifts for the next few days, of whichever store runs out first."""
    forecast, stocks, now = game.save.forecast, game.save.survival, game.save.clock.seconds
    outs = (
        now if stocks.food.short else forecast.food_out_at,
        now if stocks.water.short else forecast.water_out_at,
    )
    rates = survival.village_rates(game)
    shortages = [
        (out, good, rate + survival.digger_rate(game))
        for out, good, rate in zip(outs, (FOOD, WATER), rates, strict=True)
        if _is_near(game, out)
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
