"""Saves on the brink of events, where a long step is most likely to differ from short ones."""

import os
from random import Random

from game.content import load_content
from game.state.sections import Layer, Order
from game.systems.mine import digging, picks
from game.systems.siege import maw, walls
from game.systems.stores import survival
from game.systems.works import machines
from game.units import DAY, FOOD, RATION, WATER, WHOLE
from tests.support.besetting import beset
from tests.support.games import late, place, started, stock, tuned

SOON = 60
"""Seconds within which each brink is meant to be reached."""


def examples(count):
    """The seeds of a property test. `THOROUGH=100 pytest` runs a hundred times as many."""
    return range(count * int(os.environ.get("THOROUGH", "1")))


def early(seed, content=None):
    """The first days: a queue, and perhaps a pick and a few buildings."""
    chance = Random(seed)
    game = started(seed, content, challenges=chance.choice([(), (), ("black_rot", "two_fronts")]))
    game.save.clock.day_seconds = game.save.clock.seconds = chance.randrange(DAY)
    game.save.village.population = chance.choice([0, 1, 5, 20, 47, 47, 47])
    for key in ("hunting_lodge", "well", "pump", "shelter", "sawmill"):
        if chance.random() < 0.5:
            place(game, key)
    if chance.random() < 0.5:
        picks.add(game, "stone_pick", 1)
    if chance.random() < 0.3:
        good = chance.choice([FOOD, WATER])
        supply = survival.supply(game, good)
        supply.stored, supply.meter = 0, chance.randint(1, 20) * RATION
    stock(game, wood=chance.randrange(30))
    digging.plan(game)
    return game


_ODD_CLOCK = tuned(rules={"time": {"idle_mult": 137}})


def on_the_brink(seed):
    """An early or a late save with several things about to happen at once."""
    chance = Random(f"brink {seed}")
    game = chance.choice([early, late])(seed, chance.choice([load_content(), _ODD_CLOCK]))
    beset(game, seed)
    for brink in chance.sample(_BRINKS, chance.randint(2, 6)):
        brink(game, chance)
    survival.spill(game)
    maw.refresh_threat_state(game)
    return game


def _soon(chance, rate):
    """An amount that lasts under `SOON` at this rate, and often ends exactly on a second."""
    return chance.randrange(SOON) * rate + chance.choice([0, 1, chance.randrange(rate + 1)])


def _supplies(game, chance):
    """Each store and meter is empty, full, or about to be one or the other."""
    for good, rations in zip((FOOD, WATER), survival.village_rates(game), strict=True):
        supply, digger = survival.supply(game, good), survival.digger_rate(game)

        def near(full, rate):
            gap = min(full, _soon(chance, rate))
            return chance.choice([0, 0, gap, gap, full - gap, full])

        room = game.mods.silo_room if good == FOOD else game.mods.tower_room
        supply.stored = near(room * RATION, rations + digger)
        supply.meter = near(survival.full_meter(game), digger) or chance.choice([1, RATION])
        if good == WATER:
            supply.well = near(game.mods.well_room * RATION, rations + digger)


def _tanks(game, chance):
    for key, machine in game.save.machines.items():
        building = game.content.buildings[key]
        if building.load and chance.random() < 0.6:
            rate = machines.burn_today(game, key, building, machine)
            machine.charge = _soon(chance, rate)
            machine.progress = building.load_ticks * WHOLE - 1 - _soon(chance, rate * 99)


def _queue(game, chance):
    """Pockets at the head of a queue that is nearly done, under a pick that is nearly spent."""
    tasks, length = game.save.tasks, chance.choice([1, 2, 360])
    del tasks.positions[length:], tasks.tiles[length:]
    for index in range(min(2, len(tasks.tiles))):
        tasks.tiles[index] = chance.choice(["water_pocket", "root_cellar", "lost_purse", "dirt"])
    pick = picks.in_hand(game)
    tasks.progress = max(0, picks.tile_seconds(game, pick)[tasks.tiles[0]] - chance.randrange(SOON))
    if pick in game.save.picks:
        game.save.picks[pick] = chance.randint(1, 3)


def _fast_digging(game, chance):
    """Many tiles, pockets and broken picks within the minute."""
    game.content = tuned(game.content, picks={k: {"speed": 150_000} for k in game.content.picks})
    tiles = game.save.tasks.tiles
    for index in chance.sample(range(min(20, len(tiles))), min(3, len(tiles))):
        tiles[index] = chance.choice(list(game.content.discoveries)[:4])
    game.save.picks = {key: chance.randint(1, 8) for key in game.save.picks}


def _crafts(game, chance):
    for key in chance.sample(["stone_pick", "star_pick", "brick", "charcoal"], 2):
        seconds = chance.randint(1, SOON)
        game.save.crafts_underway[key] = Order(
            chance.randint(1, 3), seconds, chance.randrange(seconds)
        )


def _walls(game, chance):
    """The Maw is about to arrive, to finish a layer, or to come through the gate."""
    for front in game.save.maw.fronts:
        rate = (maw.bite_today(game, front) or 1) * WHOLE
        front.walk_seconds = chance.choice([0, 0, chance.randrange(SOON)])
        thin = chance.choices(["dirt", "stone"], k=chance.randrange(4))
        layers = [Layer(key, 1 + _soon(chance, rate) // 3, rate * 7) for key in thin]
        if chance.random() < 0.4:
            layers.append(Layer("stone", 50 * walls.block_hp(game, "stone"), rate * 11))
        front.layers = layers
        front.gate_hp = chance.choice([front.gate_hp, _soon(chance, rate) or 1])
    game.save.maw.familiarity = {"stone": chance.randrange(WHOLE)}


def _dawn(game, chance):
    """With hunger, a ritual's toll and a birth all nearly due."""
    village, clock = game.save.village, game.save.clock
    clock.day_seconds = DAY - chance.randint(1, SOON)
    village.dry_seconds = DAY - chance.randint(1, SOON)
    village.births_due = village.deaths_due = WHOLE - 1
    village.ritual_days = chance.randrange(2)
    game.save.hands.shift_seconds = chance.randrange(game.save.hands.shift_seconds)


_BRINKS = (_supplies, _supplies, _tanks, _queue, _fast_digging, _crafts, _walls, _dawn, _dawn)
