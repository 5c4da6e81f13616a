"""The chores that come before any building: the grave, repairs, food and water, and the feat."""

from collections.abc import Iterator

from game.core import Game
from game.idle.moves import Move, Verb
from game.routine import sources
from game.routine.plan import Plan
from game.state.run import Cause
from game.systems.digger import feats, gathering
from game.systems.stores import survival
from game.systems.works import machines
from game.units import FOOD, RATION, WATER, ceil_div


def grave(game: Game, plan: Plan) -> Iterator[Move]:
    if game.save.gravestones and plan.urgent_shifts:
        yield Move(Verb.RECOVER)


def repairs(game: Game, plan: Plan) -> Iterator[Move]:
    """Repair each machine that will soon wear out. Villagers refuel the other kinds at dawn."""
    for key, machine in game.save.machines.items():
        entry = game.content.buildings[key]
        left = machines.seconds_left(game, key) if entry.wears else None
        is_worn = left is not None and left < game.rules.work.near_seconds
        if is_worn and plan.can_refill(entry.load, machines.free_loads(entry, machine)):
            yield Move(Verb.REFILL, key)


def provisions(game: Game, plan: Plan) -> Iterator[Move]:
    """Gather the food or water that will soon run out."""
    return _gather_for(game, plan, game.rules.work.near_seconds)


def provisions_to_last(game: Game, plan: Plan) -> Iterator[Move]:
    """Gather far more food or water, if hunger or thirst is what will kill."""
    if game.save.forecast.cause not in (None, Cause.MAW_BREACH):
        yield from _gather_for(game, plan, game.rules.work.brace_seconds)


def _gather_for(game: Game, plan: Plan, seconds: int) -> Iterator[Move]:
    """For each store that is forecast to run out within `seconds`, gather enough for that long."""
    forecast, now = game.save.forecast, game.save.clock.seconds
    food_rate, water_rate = survival.village_rates(game)
    wanted = []
    for good, out_at, rate in (
        (FOOD, forecast.food_out_at, food_rate),
        (WATER, forecast.water_out_at, water_rate),
    ):
        stock, forage = survival.supply(game, good), sources.forage_for(game, good)
        is_empty = not survival.in_store(stock)
        if forage and (is_empty or stock.short or (out_at is not None and out_at < now + seconds)):
            missing = survival.meter_capacity(game) + (rate + survival.digger_rate(game)) * seconds
            missing -= stock.meter + survival.in_store(stock)
            each = (gathering.shift_yield(game, forage) or 1) * RATION
            if shifts := sources.useful_shifts(game, forage, max(0, ceil_div(missing, each))):
                wanted.append((stock.meter + survival.in_store(stock), forage, shifts))
    for _, forage, shifts in sorted(wanted) if plan.urgent_shifts else []:
        yield Move(Verb.GATHER, forage, min(shifts, ceil_div(plan.urgent_shifts, len(wanted))))


def expiring_feat(game: Game, plan: Plan) -> Iterator[Move]:
    """Use the feat only if another use would soon be earned and lost."""
    if feats.is_full(game) and feats.seconds_to_next_use(game) <= game.rules.feats.urged_seconds:
        yield from _feat(game, plan)


def feat_against_a_breach(game: Game, plan: Plan) -> Iterator[Move]:
    if game.save.forecast.cause is Cause.MAW_BREACH:
        yield from _feat(game, plan)


def _feat(game: Game, plan: Plan) -> Iterator[Move]:
    if (ready := feats.usable(game)) and plan.can_spare(ready[1]):
        yield Move(Verb.FEAT, ready[0])
