"""Putting up buildings, and what the player can do to one that stands."""

from collections.abc import Iterable

from game.core import Game
from game.lookup import resolve
from game.refusals import Reason, Refusal
from game.state.events import Happened
from game.state.sections import Machine
from game.systems import unlocks
from game.systems.digger import skills
from game.systems.stores import goods, inventory
from game.systems.works import machines
from game.units import WHOLE, Goods, add_into, ceil_div, times


def standing(game: Game, key: str) -> int:
    machine = game.save.machines.get(key)
    return machine.count if machine else 0


def price(game: Game, key: str) -> Goods:
    """Of the next one."""
    building = game.content.buildings[key]
    share = (WHOLE + building.dearer * standing(game, key)) * game.mods.build_cost
    return {good: ceil_div(amount * share, WHOLE**2) for good, amount in building.cost.items()}


def first_fill(game: Game, key: str) -> Goods:
    """The most fuel that `build` takes from the stores, beyond the price."""
    building, machine = game.content.buildings[key], game.save.machines.get(key)
    if building.wears or (machine and not machine.on):
        return {}
    return times(
        building.load, building.tank + (machines.room(building, machine) if machine else 0)
    )


def can_add(game: Game, key: str) -> bool:
    """Whether one more may stand, cost aside."""
    building = game.content.buildings[key]
    return standing(game, key) < building.most and unlocks.are_met(game, building.needs)


def build(game: Game, name: str) -> str:
    game.require_started()
    key = resolve(name, game.content.buildings, lambda key: can_add(game, key))
    building = game.content.buildings[key]
    unlocks.require(game, building.needs, key)
    if standing(game, key) >= building.most:
        raise Refusal(Reason.BUILT_OUT, key, need=building.most)
    goods.pay(game, price(game, key), key)

    machine = game.save.machines.setdefault(key, Machine(count=0))
    machine.count += 1
    if building.wears:
        machine.charge += building.tank * building.load_ticks
    elif machine.on:
        machines.refill(game, building, machine)
    game.emit(Happened.BUILT, key, machine.count)
    skills.earn(game, "engineering", game.rules.skills.build_xp)
    game.refresh_modifiers()
    return key


def refill(game: Game, name: str | None = None) -> Goods:
    """Fill or repair one kind of machine, or all that are switched on. Gives the loads for each."""
    game.require_started()
    built, buildings = game.save.machines, game.content.buildings
    keys = [_built(game, name)] if name else [k for k in buildings if k in built and built[k].on]
    wanting = [key for key in keys if machines.room(buildings[key], built[key])]
    if not wanting:
        raise Refusal(Reason.TANKS_FULL, keys[0] if name else "")
    if not any(inventory.affordable(game, buildings[key].load, 1) for key in wanting):
        load = buildings[wanting[0]].load
        stock = {good: goods.held(game, good) for good in load}
        raise Refusal(Reason.NO_LOAD, wanting[0], cost=dict(load), stock=stock)
    loads = {key: machines.refill(game, buildings[key], built[key]) for key in wanting}
    return {key: count for key, count in loads.items() if count}


def refill_price(game: Game, keys: Iterable[str]) -> Goods:
    """Of filling those tanks to the brim. With less in store, fewer loads go in."""
    cost: Goods = {}
    for key in keys:
        building = game.content.buildings[key]
        if loads := machines.room(building, game.save.machines[key]):
            add_into(cost, times(building.load, loads))
    return cost


def switch(game: Game, name: str, *, on: bool) -> str:
    """A machine that is off keeps its tank, frees its crew and is not refilled at dawn."""
    game.require_started()
    key = _built(game, name)
    game.save.machines[key].on = on
    return key


def abandon(game: Game, key: str) -> None:
    if game.save.machines.pop(key, None):
        game.emit(Happened.LANDMARK_LEFT, key)
        game.refresh_modifiers()


def hoppers(game: Game) -> dict[str, int]:
    """The whole loads that wait in each machine. A repair cannot be taken back, so is not one."""
    buildings = game.content.buildings
    return {
        key: machine.charge // buildings[key].load_ticks
        for key, machine in game.save.machines.items()
        if buildings[key].load and not buildings[key].wears
    }


def unload(game: Game, key: str, loads: int) -> None:
    """Put waiting loads back in the inventory."""
    building = game.content.buildings[key]
    game.save.machines[key].charge -= loads * building.load_ticks
    inventory.put_back(game, times(building.load, loads))


def _built(game: Game, name: str) -> str:
    key = resolve(name, game.content.buildings, lambda key: key in game.save.machines)
    if key not in game.save.machines:
        raise Refusal(Reason.NOT_BUILT, key)
    return key
