"""Random saves in which events are about to happen: a store empties, a wall breaks, a day ends.

There, one long step of the simulator is most likely to differ from many short ones.
"""

import os
from random import Random

from game.content import load_content
from game.state.siege import Layer
from game.state.village import CraftOrder
from game.systems.mine import digging, picks
from game.systems.siege import maw, walls
from game.systems.stores import survival
from game.systems.works import machines
from game.units import DAY, FOOD, RATION, WATER, WHOLE
from tests.support.games import late, place, started, stock, tuned
from tests.support.random_effects import add_random_effects

SOON = 60
"""Each event is set up to happen within this many seconds."""


def examples(count):
    """The seeds of a property test. `THOROUGH=100 pytest` runs a hundred times as many."""
    return range(count * int(os.environ.get("THOROUGH", "1")))


def early(seed, content=None):
    """Return a game in its first days: a dig queue, and perhaps a pick and a few buildings."""
    rng = Random(seed)
    game = started(seed, content, challenges=rng.choice([(), (), ("black_rot", "two_fronts")]))
    game.save.clock.day_seconds = game.save.clock.seconds = rng.randrange(DAY)
    game.save.village.population = rng.choice([0, 1, 5, 20, 47, 47, 47])
    for key in ("hunting_lodge", "well", "pump", "shelter", "sawmill"):
        if rng.random() < 0.5:
            place(game, key)
    if rng.random() < 0.5:
        picks.add(game, "stone_pick", 1)
    if rng.random() < 0.3:
        good = rng.choice([FOOD, WATER])
        supply = survival.supply(game, good)
        supply.stored, supply.meter = 0, rng.randint(1, 20) * RATION
    stock(game, wood=rng.randrange(30))
    digging.plan(game)
    return game


_ODD_CLOCK = tuned(rules={"time": {"idle_mult": 137}})


def about_to_change(seed):
    """Return an early or a late game with several events about to happen at once."""
    rng = Random(f"brink {seed}")
    game = rng.choice([early, late])(seed, rng.choice([load_content(), _ODD_CLOCK]))
    add_random_effects(game, seed)
    for set_up in rng.sample(_SETUPS, rng.randint(2, 6)):
        set_up(game, rng)
    survival.spill(game)
    maw.refresh_threat_state(game)
    return game


def _soon(rng, rate):
    """Return an amount that lasts under `SOON` at this rate, often a whole number of seconds."""
    return rng.randrange(SOON) * rate + rng.choice([0, 1, rng.randrange(rate + 1)])


def _supplies(game, rng):
    """Each store and meter is empty, full, or about to be one or the other."""
    for good, rations in zip((FOOD, WATER), survival.village_rates(game), strict=True):
        supply, digger = survival.supply(game, good), survival.digger_rate(game)

        def near(full, rate):
            gap = min(full, _soon(rng, rate))
            return rng.choice([0, 0, gap, gap, full - gap, full])

        room = game.mods.silo_capacity if good == FOOD else game.mods.tower_capacity
        supply.stored = near(room * RATION, rations + digger)
        supply.meter = near(survival.meter_capacity(game), digger) or rng.choice([1, RATION])
        if good == WATER:
            supply.well = near(game.mods.well_capacity * RATION, rations + digger)


def _tanks(game, rng):
    for key, machine in game.save.machines.items():
        building = game.content.buildings[key]
        if building.load and rng.random() < 0.6:
            rate = machines.current_burn_rate(game, key, building, machine)
            machine.charge = _soon(rng, rate)
            machine.progress = building.load_ticks * WHOLE - 1 - _soon(rng, rate * 99)


def _queue(game, rng):
    """Put finds at the head of a dig queue that is nearly done, with a nearly broken pick."""
    tasks, length = game.save.tasks, rng.choice([1, 2, 360])
    del tasks.positions[length:], tasks.tiles[length:]
    for index in range(min(2, len(tasks.tiles))):
        tasks.tiles[index] = rng.choice(["water_pocket", "root_cellar", "lost_purse", "dirt"])
    pick = picks.in_hand(game)
    tasks.progress = max(0, picks.tile_seconds(game, pick)[tasks.tiles[0]] - rng.randrange(SOON))
    if pick in game.save.picks:
        game.save.picks[pick] = rng.randint(1, 3)


def _fast_digging(game, rng):
    """Speed up the picks, so that many tiles, finds and broken picks come within a minute."""
    game.content = tuned(game.content, picks={k: {"speed": 150_000} for k in game.content.picks})
    tiles = game.save.tasks.tiles
    for index in rng.sample(range(min(20, len(tiles))), min(3, len(tiles))):
        tiles[index] = rng.choice(list(game.content.discoveries)[:4])
    game.save.picks = {key: rng.randint(1, 8) for key in game.save.picks}


def _crafts(game, rng):
    for key in rng.sample(["stone_pick", "star_pick", "brick", "glass"], 2):
        seconds = rng.randint(1, SOON)
        game.save.crafts_underway[key] = CraftOrder(
            rng.randint(1, 3), seconds, rng.randrange(seconds)
        )


def _walls(game, rng):
    """The Maw is about to arrive, to finish a layer, or to come through the gate."""
    for front in game.save.maw.fronts:
        rate = (maw.current_bite(game, front) or 1) * WHOLE
        front.walk_seconds = rng.choice([0, 0, rng.randrange(SOON)])
        thin = rng.choices(["dirt", "stone"], k=rng.randrange(4))
        layers = [Layer(key, 1 + _soon(rng, rate) // 3, rate * 7) for key in thin]
        if rng.random() < 0.4:
            layers.append(Layer("stone", 50 * walls.block_hp(game, "stone"), rate * 11))
        front.layers = layers
        front.gate_hp = rng.choice([front.gate_hp, _soon(rng, rate) or 1])
    game.save.maw.familiarity = {"stone": rng.randrange(WHOLE)}


def _dawn(game, rng):
    """Make the day nearly over, with a death from hunger, a ritual's toll and a birth due."""
    village, clock = game.save.village, game.save.clock
    clock.day_seconds = DAY - rng.randint(1, SOON)
    village.dry_seconds = DAY - rng.randint(1, SOON)
    village.births_due = village.deaths_due = WHOLE - 1
    village.ritual_days = rng.randrange(2)
    game.save.hands.shift_seconds = rng.randrange(game.save.hands.shift_seconds)


_SETUPS = (_supplies, _supplies, _tanks, _queue, _fast_digging, _crafts, _walls, _dawn, _dawn)
