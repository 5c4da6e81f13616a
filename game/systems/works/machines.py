"""Runs machines (which burn fuel to make goods) and hearths (which burn it for warmth).

A tank is filled in loads, each one portion of fuel and inputs. Its `charge` is counted in ticks, a
unit small enough that a second burns a whole number of them, so nothing is ever rounded.
"""

from game.content.world import Building
from game.core import Game
from game.state.events import EventKind
from game.state.village import Machine
from game.systems.digger import skills
from game.systems.stores import inventory, survival
from game.units import FOOD, IDLE_SECOND, RATION, WATER, WHOLE, ceil_div


def base_burn_rate(game: Game, building: Building, machine: Machine) -> int:
    """Return the ticks burned each game second, before effects. Most run on a slower clock."""
    return machine.working * (IDLE_SECOND if building.full_clock else game.rules.time.idle_mult)


def current_burn_rate(game: Game, key: str, building: Building, machine: Machine) -> int:
    rate = base_burn_rate(game, building, machine)
    return rate * game.mods.pace[key] // WHOLE if key in game.mods.pace else rate


def is_stopped(game: Game, key: str) -> bool:
    """Whether an effect has stopped this machine. It then needs no crew, and keeps its fuel."""
    return game.mods.pace.get(key) == 0


def seconds_left(game: Game, key: str) -> int | None:
    """Return the time until the tank is empty, or None if the machine is not running."""
    machine = game.save.machines[key]
    rate = current_burn_rate(game, key, game.content.buildings[key], machine)
    return ceil_div(machine.charge, rate) if rate else None


def run_machines(game: Game, seconds: int) -> None:
    buildings = game.content.buildings
    for key, machine in game.save.machines.items():
        if machine.charge and machine.working and (building := buildings[key]).makes:
            _produce(game, key, building, machine, _burn(game, key, building, machine, seconds))


def burn_hearths(game: Game, seconds: int) -> None:
    buildings = game.content.buildings
    for key, machine in game.save.machines.items():
        if machine.charge and machine.working and (building := buildings[key]).hearth:
            _burn(game, key, building, machine, seconds)


def is_any_hearth_cold(game: Game) -> bool:
    return any(
        game.content.buildings[key].hearth and not (machine.charge and machine.working)
        for key, machine in game.save.machines.items()
    )


def _burn(game: Game, key: str, building: Building, machine: Machine, seconds: int) -> int:
    """Burn fuel for `seconds`, or until the tank is empty, and return the ticks burned."""
    rate = current_burn_rate(game, key, building, machine)
    ticks = rate * seconds
    if ticks >= machine.charge:
        ticks = machine.charge
        ago = seconds - ceil_div(ticks, rate)
        machine.dry_at = game.save.clock.seconds - ago
        game.emit(EventKind.TANK_DRY, key, seconds_ago=ago)
    machine.charge -= ticks
    return ticks


def _produce(game: Game, key: str, building: Building, machine: Machine, ticks: int) -> None:
    """Add the output of `ticks`. Food and water come in fractions, and materials in whole units."""
    whole_load, before = building.load_ticks * WHOLE, machine.progress
    after = before + ticks * (game.mods.machine_output * game.mods.output.get(key, WHOLE) // WHOLE)
    machine.progress = after % whole_load
    for good, amount in building.makes.items():
        if good == FOOD:
            survival.add_supplies(game, FOOD, ticks * _supply_per_tick(game, key, building, amount))
        elif good == WATER:
            survival.add_well_water(game, ticks * _supply_per_tick(game, key, building, amount))
        else:
            inventory.gain(game, good, after * amount // whole_load - before * amount // whole_load)


def _supply_per_tick(game: Game, key: str, building: Building, amount: int) -> int:
    """Return the sub-units of food or water that one burned tick makes."""
    permille = game.mods.supply_output * game.mods.output.get(key, WHOLE) // WHOLE
    return amount * permille * (RATION // WHOLE) // building.load_ticks


def steady_inflow(game: Game, limit: int) -> tuple[int, int, int]:
    """Return the seconds (up to `limit`) until output changes, and food and water per second."""
    buildings, food, water = game.content.buildings, 0, 0
    for key, machine in game.save.machines.items():
        building = buildings[key]
        makes = building.makes
        if (FOOD in makes or WATER in makes) and machine.charge and machine.working:
            rate = current_burn_rate(game, key, building, machine)
            if machine.charge < rate * limit:
                limit = machine.charge // rate or 1
            if FOOD in makes:
                food += rate * _supply_per_tick(game, key, building, makes[FOOD])
            if WATER in makes:
                water += rate * _supply_per_tick(game, key, building, makes[WATER])
    return limit, food, water


def refill(game: Game, building: Building, machine: Machine) -> int:
    """Move whole loads from the inventory into the tank, and return how many."""
    loads = inventory.times_affordable(game, building.load, free_loads(building, machine))
    if loads:
        inventory.spend(game, building.load, loads)
        machine.charge += loads * building.load_ticks
    return loads


def free_loads(building: Building, machine: Machine) -> int:
    ticks = building.load_ticks
    free = building.tank * machine.count * ticks - machine.charge
    return free // ticks if free > 0 else 0


def available_workers(game: Game) -> int:
    return game.save.village.population * game.rules.village.crew_share // WHOLE


def assign_crews(game: Game, *, refilling: bool) -> None:
    """Assign workers to machines in table order. `refilling` adds fuel, and XP for making food."""
    built = game.save.machines
    workers = available_workers(game)
    for key, building in game.content.buildings.items() if built else ():
        if machine := built.get(key):
            working = machine.count if machine.on and not is_stopped(game, key) else 0
            if working * building.crew > workers:
                working = workers // building.crew
            machine.working = working
            workers -= working * building.crew
            if refilling and working and building.load and not building.wears:
                refill(game, building, machine)
            if refilling and machine.charge and FOOD in building.makes:
                skills.earn(game, "hunting", working * game.rules.skills.lodge_xp)
