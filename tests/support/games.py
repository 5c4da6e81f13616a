"""Builds and edits games for tests: new, late or dead, on real or altered content tables."""

from dataclasses import is_dataclass, replace
from random import Random

import pytest
from pydantic import TypeAdapter

from game.content import load_content
from game.content.effects import Condition, Deal, Effects
from game.core import Game
from game.grid import SHAFT_X, WIDTH, tile_set
from game.idle.simulator import OfflineSimulator
from game.lifecycle import new_run
from game.lifecycle.loading import load_profile, load_run
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.state.codec import PROFILE, SAVE
from game.state.copying import copy_record
from game.state.profile import Profile
from game.state.run import Cause
from game.state.save import NewRunInputs
from game.state.siege import Layer
from game.state.summary import Summary
from game.state.village import Machine
from game.systems.digger import skills
from game.systems.effects import conditions
from game.systems.mine import digging, picks
from game.systems.siege import walls
from game.systems.stores import survival
from game.systems.works import crafts, machines
from game.units import DAY, FOOD, RATION, WATER

_EFFECTS, _DEAL = TypeAdapter(Effects), TypeAdapter(Deal)


def tuned(content=None, **tables):
    """Return the tables with figures replaced: `tuned(rules={"time": {"idle_mult": 500}})`."""
    return _merged(content or load_content(), tables)


def effects(**row):
    """Parse effects as a table row would give them: `effects(bite=0, wall_hp=100)`."""
    return _EFFECTS.validate_python(row, extra="forbid")


def deal(**row):
    return _DEAL.validate_python(row, extra="forbid")


def under(game, days=0, **row):
    """Put the game under these effects for that many game days, or for good if 0."""
    key = f"trial_{len(game.content.conditions)}"
    condition = Condition(name="Test", blurb="", effects=effects(**row))
    game.content = replace(game.content, conditions=game.content.conditions | {key: condition})
    act(game, conditions.begin, key, days)
    return game


def _merged(old, changes):
    if isinstance(old, Effects) and isinstance(changes, dict):
        return effects(**changes)
    if is_dataclass(old) and isinstance(changes, dict):
        return replace(old, **{k: _merged(getattr(old, k), v) for k, v in changes.items()})
    if isinstance(old, dict) and is_dataclass(next(iter(old.values()), None)):
        return old | {key: _merged(old.get(key), value) for key, value in changes.items()}
    return changes


def seeds(seed=1, pace=1):
    return NewRunInputs(seed, 7_919 * seed + 10**15, f"run-{seed}", 1_700_000_000, pace)


def first_game(seed=1, content=None, pace=1):
    """Return a player's very first run: in the tutorial, with the clock frozen."""
    return new_run.make_game(Profile(), content or load_content(), seeds(seed, pace))


def started(seed=1, content=None, *, calling="none", challenges=(), pace=1):
    """Return a game on day 0, with the clock running."""
    game = first_game(seed, content, pace)
    act(game, new_run.reset_for_new_run, seeds(seed, pace), calling, challenges)
    return game


def late(seed=1, content=None, *, challenges=("two_fronts", "black_rot"), pace=1):
    """Return a game on day 80: a deep mine, a full queue, 20 machines or more, long walls."""
    rng, content = Random(seed), content or load_content()
    calling = rng.choice(list(content.callings))
    game = started(seed, content, calling=calling, challenges=challenges, pace=pace)
    save, run = game.save, game.run
    run.days_survived, save.clock.day_seconds = 80, rng.randrange(DAY)
    save.clock.seconds = run.days_survived * DAY + save.clock.day_seconds
    run.history = [(day, 3 * day, 70 * day, 47 + 3 * day, 0) for day in range(1, 81)]
    save.village.population = save.village.peak = rng.randrange(250, 350)
    save.council.goal, run.village_chain_done = len(content.goals), True
    save.standing_orders.unlocked = True
    sink_shaft(game, 290)
    stock(game, **{key: rng.randrange(100, 900) for key in content.materials})
    picks.add(game, max(content.picks, key=lambda key: content.picks[key].tier), 1)
    picks.add(game, "stone_pick", 2)
    for skill in content.skills:
        skills.earn(game, skill, rng.randrange(content.rules.skills.node_xp[-1]))
    landmarks = {entry.landmark for key, entry in content.callings.items() if key != calling}
    for key, building in content.buildings.items():
        if key not in landmarks:
            place(game, key, min(building.max_count, 12 if building.hearth else 3))
    set_stores(game, *(survival.store_capacity(game, good) // RATION for good in (FOOD, WATER)))
    save.maw.bite = rng.randrange(4_000, 9_000)
    blocks = [key for key, material in content.materials.items() if material.wall_hp]
    for front in save.maw.fronts:
        front.walk_seconds = 0
        for key in rng.choices(blocks, k=12):
            each = walls.block_hp(game, key)
            front.layers.append(Layer(key, rng.randrange(5, 40) * each, each))
    act(game, crafts.craft, "brick", 100)
    digging.plan(game, rng.choice(digging.goals_in_reach(game)))
    GameManager(game).renew_forecast()
    game.tally, game.events = Summary(), []
    return game


def fall(game, cause=Cause.MAW_BREACH):
    """Make the character die of `cause` in the next simulated second."""
    if cause is Cause.MAW_BREACH:
        front = game.save.maw.fronts[0]
        front.walk_seconds, front.layers, front.gate_hp = 0, [], 1
    for good, word in ((FOOD, "starvation"), (WATER, "dehydration")):
        if word in cause:
            supply = survival.supply(game, good)
            supply.meter = supply.stored = supply.well = 0
    away(game, 1)
    assert game.run.cause_of_death is cause, "something still feeds the digger"
    return game


def act(game, action, *arguments, **options):
    """Apply an action as the bot does, but without renewing the forecast."""
    return GameManager(game).apply(lambda game: action(game, *arguments, **options))


def away(game, seconds):
    return OfflineSimulator(game).simulate(seconds)


def clone(game):
    return Game(copy_record(game.save), copy_record(game.profile), game.content)


def stock(game, **materials):
    """Set how much of each material is held."""
    held = game.save.inventory | materials
    game.save.inventory = {key: amount for key, amount in held.items() if amount}


def set_stores(game, food=None, water=None):
    """Set the stored food and water, in whole units. The character's own meters stay."""
    if food is not None:
        game.save.survival.food.stored = food * RATION
    if water is not None:
        game.save.survival.water.stored, game.save.survival.water.well = 0, water * RATION
    survival.spill(game)


def place(game, key, count=1, loads=None):
    """Add buildings for free, with `loads` of fuel in their tank, or else a full one."""
    building = game.content.buildings[key]
    loads = building.tank * count if loads is None else loads
    machine = Machine(count=count, charge=loads * building.load_ticks)
    game.save.machines[key] = machine
    game.refresh_modifiers()
    machines.assign_crews(game, refilling=False)
    return machine


def sink_shaft(game, depth):
    """Dig the shaft, and nothing else, down to that row."""
    game.save.world.dug |= tile_set(y * WIDTH + SHAFT_X for y in range(depth + 1))
    game.save.world.digger_at = depth * WIDTH + SHAFT_X
    game.run.depth_reached, game.run.depth_reached_x = depth, SHAFT_X
    game.run.blocks_mined += depth + 1


def at_peace(seed=1, content=None, **options):
    """A started game at a quarter-speed idle clock, with round figures and no Maw in sight.

    By the day the digger needs 10 food and 10 water, and each soul half of one of each.
    """
    content = tuned(
        content,
        rules={
            "time": {"idle_mult": 250},
            "supplies": {
                "meter": 100,
                "starter_meter": 100,
                "digger_drain": 40_000,
                "food_ration": 2_000,
                "water_ration": 2_000,
                "starter_food": 1_000,
                "starter_water": 1_000,
            },
            "village": {
                "starter_souls": 40,
                "birth_share": 0,
                "crew_share": 1_000,
                "base": {"silo_capacity": 10_000, "tower_capacity": 10_000, "housing": 100},
            },
            "omens": {"first_day": 100_000, "late_day": 200_000},
            "maw": {"first_walk_seconds": 10_000 * DAY, "daily_bite": 0, "daily_growth": 0},
        },
    )
    game = started(seed, content, **options)
    game.run.village_chain_done = True
    return game


def retune(game, **tables):
    """Replace figures under a game that is already going."""
    game.content = tuned(game.content, **tables)
    game.rules = game.content.rules
    game.refresh_modifiers()
    return game


def refusal(game, action, *arguments, **options):
    """Assert that the action is refused and changes nothing, and return the refusal."""
    manager = GameManager(game)
    before = SAVE.dump(game.save), PROFILE.dump(game.profile)
    with pytest.raises(Refusal) as refused:
        manager.apply(lambda game: action(game, *arguments, **options))
    assert (SAVE.dump(game.save), PROFILE.dump(game.profile)) == before
    return refused.value


def reloaded(game):
    """Return the game after a dump and a load, as after a restart."""
    save, broken = load_run(SAVE.dump(game.save), game.content, seeds(0))
    assert not broken
    return Game(save, load_profile(PROFILE.dump(game.profile), game.content)[0], game.content)
