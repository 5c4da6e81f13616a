"""Food and water. The digger lives off a personal meter of each, refilled from the stores.

The stores are the silo for food, and the well and tower for water. The village shares them. Amounts
are in sub-units (`RATION` to one unit), and rates in sub-units per game second.
"""

from game.core import Game
from game.state.run import Cause
from game.state.village import Supply
from game.units import DAY, FOOD, RATION, WATER, WHOLE, ceil_div


def supply(game: Game, good: str) -> Supply:
    return game.save.survival.food if good == FOOD else game.save.survival.water


def in_store(stock: Supply) -> int:
    return stock.stored + stock.well


def store_capacity(game: Game, good: str) -> int:
    mods = game.mods
    units = mods.silo_capacity if good == FOOD else mods.tower_capacity + mods.well_capacity
    return units * RATION


def free_capacity(game: Game, good: str) -> int:
    stock = supply(game, good)
    return meter_capacity(game) + store_capacity(game, good) - stock.meter - in_store(stock)


def is_full(game: Game, good: str) -> bool:
    return free_capacity(game, good) < RATION


def meter_capacity(game: Game) -> int:
    return game.rules.supplies.meter * RATION


def digger_rate(game: Game) -> int:
    """Return the rate at which the digger consumes food, which is also their rate for water."""
    rules = game.rules
    return rules.supplies.digger_drain * game.mods.digger_drain // WHOLE * rules.time.idle_mult


def village_rates(game: Game) -> tuple[int, int]:
    """Return the rates at which the village consumes food and water."""
    rules, factor = game.rules.supplies, game.mods.rations
    mouths = game.save.village.population * game.rules.time.idle_mult
    food, water = rules.food_ration * factor // WHOLE, rules.water_ration * factor // WHOLE
    return mouths * food, mouths * water


def well_rate(game: Game) -> int:
    return game.mods.well_trickle * (RATION // DAY)


def add_supplies(game: Game, good: str, amount: int) -> None:
    """Fill the meter, then the stores. Any excess stays until `spill` is next called."""
    stock = supply(game, good)
    to_meter = min(amount, meter_capacity(game) - stock.meter)
    stock.meter += to_meter
    if good == FOOD:
        stock.stored += amount - to_meter
        game.tally.food_gained += amount
    else:
        stock.well += amount - to_meter
        game.tally.water_gained += amount


def add_well_water(game: Game, amount: int) -> None:
    game.save.survival.water.well += amount
    game.tally.water_gained += amount


def sustain_digger(game: Game, seconds: int) -> None:
    add_well_water(game, well_rate(game) * seconds)
    need, meter_size = digger_rate(game) * seconds, meter_capacity(game)
    game.tally.food_consumed += _drain(game.save.survival.food, need, meter_size)
    game.tally.water_consumed += _drain(game.save.survival.water, need, meter_size)


def _drain(stock: Supply, need: int, meter_size: int) -> int:
    """Consume `need`, refill the meter from the stores, and return the amount consumed."""
    on_hand = stock.meter + _withdraw(stock, need + meter_size - stock.meter)
    used = min(on_hand, need)
    stock.meter = on_hand - used
    return used


def _withdraw(stock: Supply, wanted: int) -> int:
    """Take up to `wanted` from the stores, the well first, and return the amount taken."""
    if wanted <= stock.well:
        stock.well -= wanted
        return wanted
    taken = min(wanted, stock.well + stock.stored)
    stock.stored -= taken - stock.well
    stock.well = 0
    return taken


def hand_out(game: Game, good: str, wanted: int) -> int:
    """Give the village up to `wanted` from the stores, and return the amount given."""
    tally = game.tally
    if good == FOOD:
        taken = _withdraw(game.save.survival.food, wanted)
        tally.village_food += taken
        tally.food_consumed += taken
    else:
        taken = _withdraw(game.save.survival.water, wanted)
        tally.village_water += taken
        tally.water_consumed += taken
    return taken


def starvation_cause(game: Game) -> Cause:
    food, water = game.save.survival.food, game.save.survival.water
    has_no_water = not (water.meter or water.stored or water.well)
    if not (food.meter or food.stored):
        return Cause.STARVATION_DEHYDRATION_AWAY if has_no_water else Cause.STARVATION_AWAY
    return Cause.DEHYDRATION_AWAY if has_no_water else Cause.NONE


def spill(game: Game) -> None:
    """Move the well's excess to the tower, and discard the excess of the tower and the silo."""
    food, water, mods = game.save.survival.food, game.save.survival.water, game.mods
    if (over := water.well - mods.well_capacity * RATION) > 0:
        water.well -= over
        water.stored += over
    if (over := water.stored - mods.tower_capacity * RATION) > 0:
        water.stored -= over
        game.tally.water_spilled += over
    if (over := food.stored - mods.silo_capacity * RATION) > 0:
        food.stored -= over
        game.tally.food_spilled += over


def revive(game: Game, meter: int) -> None:
    """Set both meters to `meter` whole units, for a new digger. The stores do not change."""
    for good in (FOOD, WATER):
        stock = supply(game, good)
        change, stock.meter = meter * RATION - stock.meter, meter * RATION
        if good == FOOD:
            game.tally.food_gained += max(change, 0)
            game.tally.food_spilled += max(-change, 0)
        else:
            game.tally.water_gained += max(change, 0)
            game.tally.water_spilled += max(-change, 0)


def max_step_seconds(game: Game, limit: int, food_inflow: int, water_inflow: int) -> int:
    """Return how long, up to `limit`, food and water will be consumed at their present rates."""
    survival, meter_size, digger = game.save.survival, meter_capacity(game), digger_rate(game)
    food_rations, water_rations = village_rates(game)
    limit = _steady(survival.food, meter_size, food_inflow - digger, food_rations, limit)
    water_surplus = water_inflow + well_rate(game) - digger
    return _steady(survival.water, meter_size, water_surplus, water_rations, limit)


def _steady(stock: Supply, meter_size: int, surplus: int, village_rate: int, limit: int) -> int:
    """Do `max_step_seconds` for one supply. `surplus` is the inflow less the digger's own need."""
    stored = stock.stored + stock.well
    if stored and stock.meter < meter_size:
        return 1  # The meter is about to be topped up.
    if stored and surplus < village_rate:
        seconds = stored // (village_rate - surplus)  # The stores run out.
    elif not stored and surplus < 0:
        seconds = ceil_div(stock.meter, -surplus)  # The digger dies.
    elif not stored and surplus and stock.meter < meter_size:
        seconds = (meter_size - stock.meter) // surplus  # The meter fills, then the village eats.
    else:
        seconds = limit if stock.meter else 1
    return limit if seconds >= limit else seconds or 1
