"""Building actions: construct, refill, switch on or off. All buildings of a kind share a tank.

A load is one portion of fuel and inputs in the tank. For a building that `wears`, it is a repair.
"""

from collections.abc import Iterable

from game.core import Game
from game.lookup import resolve
from game.refusals import Reason, Refusal
from game.state.events import EventKind
from game.state.village import Machine
from game.systems import unlocks
from game.systems.digger import skills
from game.systems.stores import goods, inventory
from game.systems.works import machines
from game.units import WHOLE, Goods, add_into, ceil_div, multiply_goods


def count_built(game: Game, key: str) -> int:
    machine = game.save.machines.get(key)
    return machine.count if machine else 0


def price(game: Game, key: str) -> Goods:
    """Return the price of the next building of this kind."""
    building = game.content.buildings[key]
    factor = (WHOLE + building.cost_increase * count_built(game, key)) * game.mods.build_cost
    return {good: ceil_div(amount * factor, WHOLE**2) for good, amount in building.cost.items()}


def first_fill_cost(game: Game, key: str) -> Goods:
    """Return the most fuel that `build` would take to fill the tank, on top of the price."""
    building, machine = game.content.buildings[key], game.save.machines.get(key)
    if building.wears or (machine and not machine.on):
        return {}
    free_loads = machines.free_loads(building, machine) if machine else 0
    return multiply_goods(building.load, building.tank + free_loads)


def can_add(game: Game, key: str) -> bool:
    """Whether another may be built, ignoring its price."""
    building = game.content.buildings[key]
    return count_built(game, key) < building.max_count and unlocks.are_met(game, building.needs)


def build(game: Game, name: str) -> str:
    game.require_started()
    key = resolve(name, game.content.buildings, lambda key: can_add(game, key))
    building = game.content.buildings[key]
    unlocks.require(game, building.needs, key)
    if count_built(game, key) >= building.max_count:
        raise Refusal(Reason.BUILT_OUT, key, need=building.max_count)
    goods.pay(game, price(game, key), key)

    machine = game.save.machines.setdefault(key, Machine(count=0))
    machine.count += 1
    if building.wears:
        machine.charge += building.tank * building.load_ticks
    elif machine.on:
        machines.refill(game, building, machine)
    game.emit(EventKind.BUILT, key, machine.count)
    skills.earn(game, "engineering", game.rules.skills.build_xp)
    game.refresh_modifiers()
    return key


def refill(game: Game, name: str | None = None) -> Goods:
    """Refill the named kind of machine, or all that are on. Return the loads added to each."""
    game.require_started()
    built, buildings = game.save.machines, game.content.buildings
    switched_on = [key for key in buildings if key in built and built[key].on]
    keys = [_resolve_built(game, name)] if name else switched_on
    not_full = [key for key in keys if machines.free_loads(buildings[key], built[key])]
    if not not_full:
        raise Refusal(Reason.TANKS_FULL, keys[0] if name else "")
    if not any(inventory.times_affordable(game, buildings[key].load, 1) for key in not_full):
        load = buildings[not_full[0]].load
        stock = {good: goods.in_stock(game, good) for good in load}
        raise Refusal(Reason.NO_LOAD, not_full[0], cost=dict(load), stock=stock)
    loads = {key: machines.refill(game, buildings[key], built[key]) for key in not_full}
    return {key: count for key, count in loads.items() if count}


def refill_price(game: Game, keys: Iterable[str]) -> Goods:
    cost: Goods = {}
    for key in keys:
        building = game.content.buildings[key]
        if loads := machines.free_loads(building, game.save.machines[key]):
            add_into(cost, multiply_goods(building.load, loads))
    return cost


def switch(game: Game, name: str, *, on: bool) -> str:
    """Switch a machine. One that is off keeps its fuel, frees its crew and is not refilled."""
    game.require_started()
    key = _resolve_built(game, name)
    game.save.machines[key].on = on
    return key


def abandon(game: Game, key: str) -> None:
    """Remove the landmark (special building) of a calling (class) that the player has given up."""
    if game.save.machines.pop(key, None):
        game.emit(EventKind.LANDMARK_LEFT, key)
        game.refresh_modifiers()


def unused_loads(game: Game) -> dict[str, int]:
    """Return the whole loads in each machine's tank, except repairs, which cannot be refunded."""
    buildings = game.content.buildings
    return {
        key: machine.charge // buildings[key].load_ticks
        for key, machine in game.save.machines.items()
        if buildings[key].load and not buildings[key].wears
    }


def unload(game: Game, key: str, loads: int) -> None:
    building = game.content.buildings[key]
    game.save.machines[key].charge -= loads * building.load_ticks
    inventory.put_back(game, multiply_goods(building.load, loads))


def _resolve_built(game: Game, name: str) -> str:
    key = resolve(name, game.content.buildings, lambda key: key in game.save.machines)
    if key not in game.save.machines:
        raise Refusal(Reason.NOT_BUILT, key)
    return key
