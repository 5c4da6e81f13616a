"""To last: whatever puts off the nearest trouble in the forecast."""

from collections.abc import Iterable

from game.core import Game
from game.idle.estimates import WallEstimate
from game.idle.moves import Move, Suggestion, Verb
from game.idle.suggestions import growing, sources
from game.idle.suggestions.errands import Errands
from game.state.run import Cause
from game.state.sections import DEEPER
from game.systems import gathering, goods, hands, machines, survival, walls
from game.units import FOOD, RATION, WATER, Goods, ceil_div, times


def to_last(game: Game, errands: Errands) -> Suggestion | None:
    """The wall gets only what the next building can spare, unless the Maw is nearly through."""
    forecast, advice = game.save.forecast, game.rules.advice
    if forecast.cause is not Cause.MAW_BREACH or not _is_near(game, forecast.death_at):
        plain = game.rules.walls.plain_materials
        return repair(game) or provisions(game) or _wall(game, errands.spare, plain)
    # Bare hands dig so little that the stone of a pick does more there than in the wall.
    if (
        not game.save.picks
        and errands.ready
        and errands.ready[0].move.subject in game.content.picks
    ):
        return errands.ready[0]
    wall = _wall(game, game.save.inventory, game.content.materials)
    if wall and wall.seconds >= advice.good_wall_seconds:
        return wall
    return growing.grave(game) or _quarry(game) or wall or provisions(game)


def _is_near(game: Game, moment: int | None) -> bool:
    return moment is not None and moment < game.save.clock.seconds + game.rules.advice.near_seconds


def _wall(game: Game, stock: Goods, materials: Iterable[str]) -> Suggestion | None:
    """Of the material that would buy the most time."""
    front, best = walls.weakest_front(game), None
    most = game.rules.advice.least_wall_seconds
    for material in materials:
        held = stock.get(material, 0)
        if held and walls.seconds_bought(game, front, material, held) > most:
            blocks = min(held, walls.room_for(game, front, material), walls.MOST_BLOCKS)
            if (seconds := walls.seconds_bought(game, front, material, blocks)) > most:
                most, best = seconds, Move(Verb.WALL, material, blocks)
    if best is None:
        return None
    seconds = WallEstimate(game, front).seconds(best.subject, best.amount)
    return Suggestion(best, {best.subject: best.amount}, seconds)


def _quarry(game: Game) -> Suggestion | None:
    """Shifts on the way down bring up the hardest rock within reach."""
    if hands.shifts(game) and sources.ground_left(game, DEEPER):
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


def provisions(game: Game) -> Suggestion | None:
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
