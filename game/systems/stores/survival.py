"""Food and water: the digger's meters, and the silo, well and tower behind them.

Amounts are in `RATION` sub-units, and rates in sub-units per second of the full clock.
"""

from game.core import Game
from game.state.run import Cause
from game.state.sections import Supply
from game.units import DAY, FOOD, RATION, WATER, WHOLE, ceil_div


def supply(game: Game, good: str) -> Supply:
    return game.save.survival.food if good == FOOD else game.save.survival.water


def in_store(stock: Supply) -> int:
    return stock.stored + stock.well


def store_room(game: Game, good: str) -> int:
    mods = game.mods
    return (mods.silo_room if good == FOOD else mods.tower_room + mods.well_room) * RATION


def room_left(game: Game, good: str) -> int:
    stock = supply(game, good)
    return full_meter(game) + store_room(game, good) - stock.meter - in_store(stock)


def is_full(game: Game, good: str) -> bool:
    return room_left(game, good) < RATION


def full_meter(game: Game) -> int:
    return game.rules.supplies.meter * RATION


def digger_rate(game: Game) -> int:
    rules = game.rules
    return rules.supplies.digger_drain * game.mods.digger_drain // WHOLE * rules.time.idle_mult


def village_rates(game: Game) -> tuple[int, int]:
    """Food, then water."""
    supplies, share = game.rules.supplies, game.mods.rations
    mouths = game.save.village.population * game.rules.time.idle_mult
    food, water = supplies.food_ration * share // WHOLE, supplies.water_ration * share // WHOLE
    return mouths * food, mouths * water


def trickle_rate(game: Game) -> int:
    return game.mods.well_trickle * (RATION // DAY)


def add_supplies(game: Game, good: str, amount: int) -> None:
    """Fill the meter, then the stores. What has no room is spilled at the end of the step."""
    stock = supply(game, good)
    to_meter = min(amount, full_meter(game) - stock.meter)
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
    add_well_water(game, trickle_rate(game) * seconds)
    need, full = digger_rate(game) * seconds, full_meter(game)
    game.tally.food_consumed += _drain(game.save.survival.food, need, full)
    game.tally.water_consumed += _drain(game.save.survival.water, need, full)


def _drain(stock: Supply, need: int, full: int) -> int:
    on_hand = stock.meter + _draw(stock, need + full - stock.meter)
    used = min(on_hand, need)
    stock.meter = on_hand - used
    return used


def _draw(stock: Supply, wanted: int) -> int:
    """Take what the stores can give, from the well before the tower."""
    if wanted <= stock.well:
        stock.well -= wanted
        return wanted
    taken = min(wanted, stock.well + stock.stored)
    stock.stored -= taken - stock.well
    stock.well = 0
    return taken


def hand_out(game: Game, good: str, wanted: int) -> int:
    """Give the village what the stores can spare. It never touches the digger's meters."""
    tally = game.tally
    if good == FOOD:
        taken = _draw(game.save.survival.food, wanted)
        tally.village_food += taken
        tally.food_consumed += taken
    else:
        taken = _draw(game.save.survival.water, wanted)
        tally.village_water += taken
        tally.water_consumed += taken
    return taken


def starvation(game: Game) -> Cause:
    """What the digger dies of now, if anything."""
    food, water = game.save.survival.food, game.save.survival.water
    parched = not (water.meter or water.stored or water.well)
    if not (food.meter or food.stored):
        return Cause.STARVATION_DEHYDRATION_AWAY if parched else Cause.STARVATION_AWAY
    return Cause.DEHYDRATION_AWAY if parched else Cause.NONE


def spill(game: Game) -> None:
    """A full well runs over into the tower; a full tower or silo, onto the ground."""
    food, water, mods = game.save.survival.food, game.save.survival.water, game.mods
    if (over := water.well - mods.well_room * RATION) > 0:
        water.well -= over
        water.stored += over
    if (over := water.stored - mods.tower_room * RATION) > 0:
        water.stored -= over
        game.tally.water_spilled += over
    if (over := food.stored - mods.silo_room * RATION) > 0:
        food.stored -= over
        game.tally.food_spilled += over


def revive(game: Game, meter: int) -> None:
    """Only the meters are set: the stores stay as the last digger left them."""
    for good in (FOOD, WATER):
        stock = supply(game, good)
        given, stock.meter = meter * RATION - stock.meter, meter * RATION
        if good == FOOD:
            game.tally.food_gained += max(given, 0)
            game.tally.food_spilled += max(-given, 0)
        else:
            game.tally.water_gained += max(given, 0)
            game.tally.water_spilled += max(-given, 0)


def steady_seconds(game: Game, limit: int, food_inflow: int, water_inflow: int) -> int:
    """How long food and water both keep their present course."""
    survival, full, digger = game.save.survival, full_meter(game), digger_rate(game)
    food_rations, water_rations = village_rates(game)
    limit = _steady(survival.food, full, food_inflow - digger, food_rations, limit)
    water_surplus = water_inflow + trickle_rate(game) - digger
    return _steady(survival.water, full, water_surplus, water_rations, limit)


def _steady(stock: Supply, full: int, surplus: int, rations: int, limit: int) -> int:
    """`surplus` is the inflow less the digger's own need."""
    stored = stock.stored + stock.well
    if stored and stock.meter < full:
        return 1  # The meter is about to be topped up.
    if stored and surplus < rations:
        until = stored // (rations - surplus)  # The stores run out.
    elif not stored and surplus < 0:
        until = ceil_div(stock.meter, -surplus)  # The digger dies.
    elif not stored and surplus and stock.meter < full:
        until = (full - stock.meter) // surplus  # The meter fills, and the village gets the rest.
    else:
        until = limit if stock.meter else 1
    return limit if until >= limit else until or 1
