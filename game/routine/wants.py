"""What Work and Brace save up for, most urgent first. Each want adds itself to a `Plan`."""

from collections.abc import Callable
from functools import partial

from game.content import HANDS
from game.content.world import Building
from game.core import Game
from game.routine import omen, sources, wall
from game.routine.plan import Plan
from game.systems import unlocks
from game.systems.digger import feats
from game.systems.effects import deals
from game.systems.mine import picks, ritual
from game.systems.people import elder_goals, tales
from game.systems.stores import goods, survival
from game.systems.works import building, machines
from game.units import DAY, FOOD, RATION, WATER, Goods, add_into, ceil_div, multiply_goods


def for_work(game: Game) -> Plan:
    if game.run.tutorial_clock_frozen:  # Nothing can be built yet, so keep the shifts for then.
        plan = Plan(game, {}, game.rules.shifts.max_saved)
        _spare_pick(game, plan)
        return plan
    plan = _leaving_the_tale(game)
    _spare_pick(game, plan)
    _fuel(game, plan)
    omen.want(game, plan)
    if goal := elder_goals.current_goal(game):
        plan.meet(game.content.goals[goal].needs)
    _supplies(game, plan, game.rules.work.supply_seconds)
    _housing(game, plan)
    _better_pick(game, plan)
    for key in _worth_building(game)[: game.rules.work.projects]:
        plan.build(key)
    _machine_fuel(game, plan)
    _prices_to_come(game, plan)
    wall.want_ingredients(game, plan)
    return plan


def for_brace(game: Game) -> Plan:
    """Want only what keeps the digger alive. All the rest can go into the wall."""
    plan = Plan(game, {}, 0)
    plan.follows_chosen_goal = False
    if not game.save.picks:
        _better_pick(game, plan)
    _fuel(game, plan)
    _supplies(game, plan, game.rules.work.brace_seconds)
    wall.want_rock(game, plan)
    return plan


def _leaving_the_tale(game: Game) -> Plan:
    """Start a plan that leaves every answer of the open tale as affordable as it is now."""
    kept: Goods = {}
    shifts = 0
    for answer in tales.open_answers(game).values():
        terms = tales.terms(game, answer)
        shifts = max(shifts, terms.deal.shifts)
        for good, amount in terms.costs.items():
            kept[good] = max(kept.get(good, 0), amount)
    return Plan(game, kept, shifts)


def _spare_pick(game: Game, plan: Plan) -> None:
    """Want another pickaxe if there is none, or it is nearly worn out and no better one is near."""
    key, better = picks.in_hand(game), _next_pick(game)
    if key == HANDS or (better and _is_at_hand(game, better)):
        _better_pick(game, plan)
    elif game.save.picks[key] < game.rules.work.worn_pick_tiles:
        plan.craft(key)


def _better_pick(game: Game, plan: Plan) -> None:
    """Want the next pickaxe up, and keep the metal for any later one that is unlocked."""
    if key := _next_pick(game):
        plan.craft(key)
        ladder = list(game.content.picks)
        for later in ladder[ladder.index(key) + 1 :]:
            if unlocks.are_met(game, game.content.recipes[later].needs):
                plan.craft(later)


def _next_pick(game: Game) -> str | None:
    """Return the next pickaxe up, or a still better one that is at hand."""
    ladder = list(game.content.picks)
    above = ladder[ladder.index(picks.in_hand(game)) + 1 :]
    at_hand = (key for key in reversed(above) if _is_at_hand(game, key))
    return next(at_hand, above[0] if above else None)


def _is_at_hand(game: Game, pick: str) -> bool:
    """Whether that pickaxe is on order, or could be ordered now."""
    recipe = game.content.recipes[pick]
    return pick in game.save.crafts_underway or (
        unlocks.are_met(game, recipe.needs) and not goods.lacking(game, recipe.cost)
    )


def _fuel(game: Game, plan: Plan) -> None:
    """Want a few days of fuel for whatever feeds or warms the village."""
    for key, machine in game.save.machines.items():
        entry = game.content.buildings[key]
        if machine.working and (entry.hearth or FOOD in entry.makes):
            rate = max(
                machines.base_burn_rate(game, entry, machine),
                machines.current_burn_rate(game, key, entry, machine),
            )
            ticks = rate * game.rules.work.fuel_days * DAY - machine.charge
            if ticks > 0:
                plan.claim(multiply_goods(entry.load, ceil_div(ticks, entry.load_ticks)))


def _supplies(game: Game, plan: Plan, seconds: int) -> None:
    """Want another source of food or water if the store would be empty within that time."""
    _, food_made, water_made = machines.steady_inflow(game, 1)
    food_eaten, water_drunk = survival.village_rates(game)
    digger, daily = survival.digger_rate(game), _dawn_costs(game)
    for good, net_use in (
        (FOOD, food_eaten - food_made),
        (WATER, water_drunk - water_made - survival.well_rate(game)),
    ):
        drain = net_use + digger + daily.get(good, 0) * RATION // DAY
        if survival.in_store(survival.supply(game, good)) < drain * seconds:
            _build_one(game, plan, partial(sources.supplies, good=good))


def _dawn_costs(game: Game) -> Goods:
    """Return what effects, such as relics, must be paid at each dawn in order to work."""
    total: Goods = {}
    for deal, _ in game.mods.at_dawn:
        if deal.costs:
            add_into(total, deals.terms(game, deal).costs)
    return total


def _housing(game: Game, plan: Plan) -> None:
    is_full = game.save.village.population + game.rules.work.spare_beds >= game.mods.housing
    if is_full and not game.save.refuge.first_day:
        _build_one(game, plan, lambda entry: entry.hearth)


def _build_one(game: Game, plan: Plan, helps: Callable[[Building], bool]) -> None:
    for key, entry in reversed(game.content.buildings.items()):  # The best are listed last.
        if helps(entry) and building.can_add(game, key) and not _has_one_idle(game, key):
            plan.build(key)
            return


def _has_one_idle(game: Game, key: str) -> bool:
    """Whether such a machine already stands idle, for want of workers or of fuel."""
    machine = game.save.machines.get(key)
    if machine is None or not game.content.buildings[key].crew:
        return False
    return machine.working < machine.count or not machine.charge


def _worth_building(game: Game) -> list[str]:
    """List the buildings that can be added and crewed, best (last in the table) first."""
    buildings, built = game.content.buildings, game.save.machines
    idle = machines.available_workers(game)
    idle -= sum(buildings[key].crew * machine.count for key, machine in built.items())
    return [
        key
        for key, entry in reversed(buildings.items())
        if entry.crew <= max(0, idle)
        and building.can_add(game, key)
        and (key not in built or (built[key].on and _could_run_another(game, entry)))
        and unlocks.is_of_use(game, key)
    ]


def _could_run_another(game: Game, entry: Building) -> bool:
    """Whether there is plenty of what the building uses, and not of a material that it makes."""
    loads, materials = game.rules.work.spare_loads, game.content.materials
    is_wanted = any(
        key in materials for key in goods.lacking(game, multiply_goods(entry.makes, loads))
    )
    return is_wanted and not goods.lacking(game, multiply_goods(entry.load, loads))


def _machine_fuel(game: Game, plan: Plan) -> None:
    """Want the loads that villagers put into the machines at the next dawns."""
    for key, machine in game.save.machines.items():
        entry = game.content.buildings[key]
        if machine.working and entry.makes:
            loads = game.rules.work.dawns_stocked * machine.working
            plan.claim(multiply_goods(entry.load, loads))


def _prices_to_come(game: Game, plan: Plan) -> None:
    """Want what effects take at dawn, and the price of a feat or a ritual that is ready."""
    plan.claim(multiply_goods(_dawn_costs(game), game.rules.work.dawns_stocked))
    if feats.is_ready(game) and (key := feats.of_digger(game)):
        plan.claim(deals.terms(game, game.content.feats[key].deal).costs)
    if unlocks.are_met(game, game.rules.ritual.needs):
        plan.claim(ritual.price(game))
