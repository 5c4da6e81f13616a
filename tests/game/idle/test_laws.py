"""The first four laws. One-second steps of the same simulator are the oracle."""

import os
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from game.content import load_content
from game.idle.forecast import look_ahead
from game.idle.simulator import OfflineSimulator
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.state.codec import PROFILE, SAVE
from game.state.events import EventKind
from game.state.siege import CurrentOmen, Reward
from game.state.summary import Summary
from game.systems.stores import survival
from game.units import DAY, FOOD, HOUR, WATER
from tests.support.conservation import expected_holdings, holdings
from tests.support.edge_saves import SOON, about_to_change, early, examples
from tests.support.games import away, clone, first_game, late, place, retune, set_stores, started
from tests.support.random_actions import random_absence, random_action
from tests.support.random_effects import add_random_effects

YEAR = 365 * 24 * HOUR


def any_save(seed):
    return (
        about_to_change(seed)
        if seed % 4 < 2
        else add_random_effects((early, late)[seed % 2](seed), seed)
    )


def assert_same_however_cut(game, pieces, seed):
    whole, summed = clone(game), Summary()
    once = away(whole, sum(pieces))
    for seconds in pieces:
        summed.add(away(game, seconds))

    assert game.save == whole.save, f"seed {seed}"
    assert game.profile == whole.profile, f"seed {seed}"
    assert summed == replace(once, elapsed_display="", warnings=[]), f"seed {seed}"
    assert in_order(game.events) == in_order(whole.events), f"seed {seed}"


def in_order(events):
    return sorted(events, key=lambda event: event.at)


def test_a_long_step_gives_exactly_what_as_many_seconds_give():
    met = set()
    for seed in examples(200):
        game = clone(about_to_change(seed))
        assert_same_however_cut(game, [1] * (SOON + 20), seed)
        met.update(event.kind for event in game.events)
        met.add(game.run.cause_of_death)

    # The generated saves must really have come to the events that they are meant to test.
    assert met >= {
        *("discovery", "pick_broke", "queue_empty", "crafted", "tank_dry", "store_empty"),
        *("hunger", "black_rot", "ritual_toll", "maw_arrived", "walls_down", "maw_breach"),
        *("starvation_away", "dehydration_away"),
    }


@pytest.mark.parametrize("omen", load_content().omens)
def test_the_laws_hold_through_each_dawn_of_every_omen(omen):
    game = late(len(omen), challenges=())
    clock, days = game.save.clock, game.rules.omens.days
    game.save.maw.bite = 2_000
    game.save.omens.current = CurrentOmen(
        omen, game.run.days_survived + 1, [*Reward][len(omen) % 2], 1
    )
    before, simulator = holdings(game), OfflineSimulator(clone(game))
    summary = simulator.simulate((days + 1) * DAY + 5 - clock.day_seconds)

    for _ in range(days + 1):
        game.events.clear()
        assert_same_however_cut(game, [DAY - clock.day_seconds - 5, *[1] * 10], omen)

    assert [met.id for met in game.save.omens.met] == [omen]
    assert holdings(game) == expected_holdings(before, summary, game.content)
    assert simulator.steps <= 12 * (days + 1)


def test_one_who_looks_often_and_one_who_sleeps_get_the_same_world():
    for seed in examples(120):
        chance = Random(seed)
        span = chance.choice([HOUR, 2 * DAY, 10 * DAY, 40 * DAY])
        cuts = [0, *sorted(chance.randrange(span) for _ in range(chance.randint(1, 25))), span]
        assert_same_however_cut(clone(any_save(seed)), [b - a for a, b in pairwise(cuts)], seed)


def test_a_look_every_minute_for_two_days_changes_nothing():
    assert_same_however_cut(clone(late(3)), [60] * (2 * DAY // 60), 3)


def test_the_cost_of_an_absence_follows_its_events_not_its_length():
    for seed in examples(120):
        game = any_save(seed)
        simulator = OfflineSimulator(game)
        days = simulator.simulate(YEAR).elapsed_seconds / DAY

        assert game.run.is_dead, f"seed {seed}"
        assert simulator.steps <= 60 + 12 * days, f"seed {seed}"


@pytest.mark.parametrize(("stored", "souls"), [(0, 47), (0, 1), (10_000, 1), (10_000, 0)])
def test_a_store_that_stays_empty_or_full_under_a_trickle_costs_no_extra_steps(stored, souls):
    game = started()
    game.save.village.population = souls
    place(game, "well")
    set_stores(game, water=stored)
    simulator = OfflineSimulator(game)

    simulator.simulate(2 * DAY)

    assert simulator.steps <= 10


def parched(seed):
    """Few drawn saves die of thirst alone, and any new row of effects changes the draws."""
    game = started(seed)
    set_stores(game, water=0)
    game.save.survival.water.meter //= 20
    return game


def test_the_forecast_knows_the_second_and_the_cause_of_the_death():
    causes = Counter()
    for seed in examples(121):
        game = parched(seed) if seed == 120 else any_save(seed)
        if seed % 10 == 1:  # Few saves outlive the real cap.
            retune(game, rules={"time": {"forecast_days": 4}})
        before, forecast = SAVE.dump(game.save), look_ahead(game)
        assert (SAVE.dump(game.save), game.new_scores) == (before, []), f"seed {seed}"

        away(game, (forecast.death_at or forecast.horizon + 1) - 1 - game.save.clock.seconds)
        assert not game.run.is_dead, f"seed {seed}"
        if forecast.death_at:
            away(game, 1)
            assert game.run.cause_of_death is forecast.cause, f"seed {seed}"
        causes[forecast.cause] += 1

    assert causes.keys() >= {None, "maw_breach", "starvation_away", "dehydration_away"}


MOMENTS = {
    "queue_empty_at": lambda game: not game.save.tasks.tiles,
    "food_out_at": lambda game: survival.supply(game, FOOD).short,
    "water_out_at": lambda game: survival.supply(game, WATER).short,
    "walls_down_at": lambda game: any(e.kind is EventKind.WALLS_DOWN for e in game.events),
    "tank_dry_at": lambda game: any(e.kind is EventKind.TANK_DRY for e in game.events),
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_the_forecast_knows_the_second_of_what_comes_first(moment):
    foreseen = 0
    for seed in examples(30):
        game = clone(any_save(seed))
        if at := getattr(look_ahead(game), moment):
            away(game, at - 1 - game.save.clock.seconds)
            assert not MOMENTS[moment](game), f"seed {seed}"
            away(game, 1)
            assert MOMENTS[moment](game), f"seed {seed}"
            foreseen += 1
    assert foreseen


def test_a_forecast_that_a_look_keeps_is_still_true():
    for seed in examples(20):
        chance, manager = Random(seed), GameManager(any_save(seed))
        manager.renew_forecast()
        while not manager.game.run.is_dead:
            kept, fresh = manager.game.save.forecast, look_ahead(manager.game)
            if kept.death_at or (fresh.death_at or YEAR) <= kept.horizon:
                assert (kept.death_at, kept.cause) == (fresh.death_at, fresh.cause), f"seed {seed}"
            assert kept.horizon - kept.made_at < 2 * (kept.horizon - fresh.made_at), f"seed {seed}"
            manager.catch_up(chance.randrange(8 * DAY))
            manager.renew_stale_forecast()


def test_the_summary_adds_up_to_the_change_in_the_stores():
    for seed in examples(120):
        game = any_save(seed)
        before, tiles = holdings(game), game.run.blocks_mined

        summary = away(game, Random(seed).choice([SOON, DAY, 12 * DAY]))

        assert holdings(game) == expected_holdings(before, summary, game.content), f"seed {seed}"
        assert summary.tiles_dug == game.run.blocks_mined - tiles, f"seed {seed}"


def fingerprint():
    """Of some long random games, down to the order of every key in the save."""
    digest = sha256()
    for seed, game in enumerate([first_game(), late(1), late(2)]):
        chance, manager = Random(seed), GameManager(game)
        for _ in range(120):
            with suppress(Refusal):
                manager.apply(random_action(game, chance))
            manager.catch_up(random_absence(chance) // 4)
            digest.update(SAVE.dump(game.save) + PROFILE.dump(game.profile))
    return digest.hexdigest()


def test_the_same_seeds_and_actions_give_the_same_run_in_another_process():
    other = subprocess.run(
        [sys.executable, "-c", "from tests.game.idle.test_laws import *; print(fingerprint())"],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        capture_output=True,
        text=True,
        check=True,
    )

    assert other.stdout.strip() == fingerprint()
