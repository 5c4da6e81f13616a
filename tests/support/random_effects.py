"""Adds random rule modifiers to a game, for the property tests of the simulator.

They are drawn from every content table that has effects, so a new table is covered by itself.
"""

from dataclasses import replace
from functools import cache
from random import Random

from game.content import table_index
from game.content.effects import Condition, Deal, Effects
from game.state.siege import CurrentOmen, Reward
from game.systems.effects import conditions
from game.systems.siege import maw
from game.systems.stores import survival
from game.systems.works import machines
from tests.support.games import effects

_EVERY_KIND = [
    effects(bite=0),
    effects(bite=1_370, toughness={"rock": 730, "dirt": 2_900}),
    effects(switches=["west_front", "no_births"], rot={"per_soul": 40}),
    effects(pace={"machines": 1_730, "hearths": 3_000}, output={"machines": 770}),
    effects(pace={"hunting_lodge": 0, "hearths": 0}, silo_capacity=-290, tower_capacity=-390),
    effects(yields={"earth": 1_300, "rock": 0}, batches={"brick": 1_400, "fuel": 2_500}),
    effects(at_dawn=[{"costs": {"water": 9}, "wall": {"glass": 30}, "times": {"per_soul": 90}}]),
    effects(at_dawn=[{"gives": {"food": {"lots": 9_000}}, "digs_seconds": 5_000, "rests": 1}]),
    effects(at_dawn=[{"drives_off_seconds": 17, "forgets": 300, "bite_setback": -200}]),
]
"""One of each kind of effect, so that it is tested even if no table uses it yet."""


@cache
def _with_all_as_conditions(content):
    """Return content in which every effect is also a timed condition, and three pools of ids.

    A deal (a one-off exchange) becomes an effect that repeats at each dawn.
    """
    rows = [found for _, found in table_index.find_all(content, Effects) if found.changes_rules]
    rows += [
        Effects(at_dawn=[replace(deal, shifts=0)])
        for _, deal in table_index.find_all(content, Deal)
    ]
    plain = [found for _, found in table_index.find_all(content, Effects) if found.stats]
    pools, drawn = [], {}
    for pool in (_EVERY_KIND, rows, plain):
        keys = [f"drawn_{len(drawn) + index}" for index in range(len(pool))]
        drawn |= {
            k: Condition(name=k, blurb="", effects=e) for k, e in zip(keys, pool, strict=True)
        }
        pools.append(keys)
    return replace(content, conditions=content.conditions | drawn), pools


def add_random_effects(game, seed):
    """Give three games in four an omen, relics and effects, some of which begin or end soon."""
    rng = Random(f"beset {seed}")
    if rng.random() < 0.25:
        return game
    game.content, pools = _with_all_as_conditions(game.content)
    for pool in pools:
        for key in rng.sample(pool, rng.randrange(3)):
            days, after = rng.choice([(20, 0), (1, 0), (3, 0), (2, 1)])
            conditions.begin(game, key, days, after, rng.choice([1_000, 1_000, 640]))
    if rng.random() < 0.7:
        day = max(0, game.run.days_survived + rng.choice([1, 0, -2, -3]))
        omens = list(game.content.omens)
        chosen, done = rng.choice([None, *Reward]), rng.choice([0, 1, 30, 200])
        game.save.omens.current = CurrentOmen(omens[seed % len(omens)], day, chosen, done)
        game.refresh_modifiers()
    relics = rng.sample(list(game.content.relics), rng.randrange(6))
    game.save.relics.kept = dict(zip(game.content.rooms, relics, strict=False))
    game.refresh_modifiers()
    maw.sync_fronts(game)
    machines.assign_crews(game, refilling=False)
    survival.spill(game)
    return game
