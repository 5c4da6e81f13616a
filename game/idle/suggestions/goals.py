"""Lists what is worth building or crafting, most urgent first, by adding it to `Errands`."""

from collections.abc import Callable

from game.content import HANDS
from game.content.world import Building
from game.core import Game
from game.idle.moves import THE_FIRES, THE_WALL
from game.idle.suggestions import blocks, danger, sources
from game.idle.suggestions.steps_to_goal import Errands
from game.systems import unlocks
from game.systems.effects import deals
from game.systems.mine import picks
from game.systems.people import elder_goals
from game.systems.siege import walls
from game.systems.stores import goods, survival
from game.systems.works import building, crafts, machines
from game.units import DAY, FOOD, RATION, WATER, ceil_div


def next_errands(game: Game) -> Errands:
    errands = Errands(game)
    spare_pick(game, errands)
    firewood(game, errands)
    if goal := elder_goals.current_goal(game):
        errands.meet(game.content.goals[goal].needs)
    supplies(game, errands)
    has_time = _has_time_to_grow(game)
    if (pick := _new_pick(game)) and (has_time or _is_paid_for(game, pick)):
        errands.craft(pick)
    housing(game, errands)
    if has_time:
        _build_new_kind(game, errands)
    _refined_blocks(game, errands)
    return errands


def _has_time_to_grow(game: Game) -> bool:
    """Whether the wall is safe for long enough that materials can go to other uses."""
    advice = game.rules.advice
    safe_seconds = advice.peril_seconds + advice.visit_seconds
    return not danger.is_breach_forecast(game) or danger.seconds_left(game) > safe_seconds


def _is_paid_for(game: Game, key: str) -> bool:
    """Whether each input of the recipe is in stock or on order."""
    short = goods.lacking(game, game.content.recipes[key].cost)
    return short.keys() <= game.save.crafts_underway.keys()


def spare_pick(game: Game, errands: Errands) -> None:
    """Ask for another pickaxe if the one in use is nearly worn out, or there is none."""
    key, orders = picks.in_hand(game), game.save.crafts_underway
    if key == HANDS:
        better_pick(game, errands)
    elif game.save.picks[key] < game.rules.advice.worn_pick_tiles and _new_pick(game) not in orders:
        errands.craft(key)


def better_pick(game: Game, errands: Errands) -> None:
    if key := _new_pick(game):
        errands.craft(key)


def _new_pick(game: Game) -> str | None:
    """Return the next pickaxe up, or a still better one that is on order or affordable now."""
    ladder = list(game.content.picks)
    above = ladder[ladder.index(picks.in_hand(game)) + 1 :]
    for key in reversed(above[1:]):
        recipe = game.content.recipes[key]
        if key in game.save.crafts_underway or (
            unlocks.are_met(game, recipe.needs) and not goods.lacking(game, recipe.cost)
        ):
            return key
    return above[0] if above else None


def firewood(game: Game, errands: Errands) -> None:
    """Keep a few days of fuel in stock for whatever feeds or warms the village."""
    for key, machine in game.save.machines.items():
        entry = game.content.buildings[key]
        if machine.working and (entry.hearth or FOOD in entry.makes):
            rate = machines.base_burn_rate(game, entry, machine)
            ticks = rate * game.rules.advice.fuel_days * DAY
            loads = ceil_div(ticks - machine.charge, entry.load_ticks)
            if loads > 0:
                errands.claim({good: n * loads for good, n in entry.load.items()}, THE_FIRES)


def supplies(game: Game, errands: Errands) -> None:
    """Ask for another source of food or water if more is consumed than comes in."""
    food, water = survival.village_rates(game)
    _, food_made, water_made = machines.steady_inflow(game, 1)
    digger = survival.digger_rate(game)
    food, water = food + _dawn_cost_rate(game, FOOD), water + _dawn_cost_rate(game, WATER)
    if food_made < food + digger:
        _build_one(game, errands, lambda entry: FOOD in entry.makes)
    if water_made + survival.well_rate(game) < water + digger:
        _build_one(game, errands, lambda entry: sources.supplies(entry, WATER))


def _dawn_cost_rate(game: Game, good: str) -> int:
    """Return how much of this good effects take each dawn, as `RATION` sub-units a second."""
    daily = (deals.terms(game, deal).costs.get(good, 0) for deal, _ in game.mods.at_dawn)
    return sum(daily) * RATION // DAY


def housing(game: Game, errands: Errands) -> None:
    if game.save.village.population + game.rules.advice.spare_beds >= game.mods.housing:
        _build_one(game, errands, lambda entry: entry.hearth)


def _build_one(game: Game, errands: Errands, helps: Callable[[Building], bool]) -> None:
    for key, entry in reversed(game.content.buildings.items()):  # The best are listed last.
        if helps(entry) and building.can_add(game, key):
            errands.build(key)
            return


def _build_new_kind(game: Game, errands: Errands) -> None:
    for key, entry in game.content.buildings.items():
        if key not in game.save.machines and unlocks.are_met(game, entry.needs):
            if game.rules.ritual.dose in entry.makes and not needs_doses(game):
                continue
            errands.build(key)
            return


def _refined_blocks(game: Game, errands: Errands) -> None:
    """Ask for better wall blocks and their inputs, out of goods that nothing else has claimed."""
    front, recipes = walls.weakest_front(game), game.content.recipes
    for key in blocks.refined_blocks(game):
        amount = _amount_to_order(game, errands, key)
        if walls.seconds_bought(game, front, key, amount) >= game.rules.advice.good_wall_seconds:
            errands.craft(key, amount, THE_WALL)
        for part in recipes[key].cost:
            if part in recipes and (amount := _amount_to_order(game, errands, part)):
                errands.craft(part, amount, key)


def _amount_to_order(game: Game, errands: Errands, key: str) -> int:
    """Return how many to order for one absence. Zero if on order, locked or too few to matter."""
    recipe, advice = game.content.recipes[key], game.rules.advice
    if key in game.save.crafts_underway or not unlocks.are_met(game, recipe.needs):
        return 0
    limit = advice.visit_seconds // crafts.batch_seconds(game, key)
    batches = min(limit, *(errands.spare.get(good, 0) // n for good, n in recipe.cost.items()))
    return batches * recipe.amount if batches >= advice.min_batches else 0


def needs_doses(game: Game) -> bool:
    has_disease = any(game.content.challenges[key].effects.rot for key in game.run.challenges)
    return has_disease or unlocks.are_met(game, game.rules.ritual.needs)
