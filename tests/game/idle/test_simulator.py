"""The phases of a catch-up, their order, and the summary."""

from dataclasses import fields

import pytest

from game.idle.simulator import OfflineSimulator
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.manager import GameManager
from game.state.run import Cause
from game.state.siege import Threat
from game.state.summary import Summary
from game.systems.digger import hand_work
from game.systems.mine import digging
from game.systems.stores import survival
from game.units import DAY, HOUR, HP, RATION
from tests.support.games import (
    act,
    at_peace,
    away,
    clone,
    fall,
    place,
    retune,
    set_stores,
    started,
)

GATES = "The Maw is at your gates."


def test_the_simulator_has_one_entry_point():
    methods = [name for name, member in vars(OfflineSimulator).items() if callable(member)]

    assert [name for name in methods if not name.startswith("_")] == ["simulate"]


def test_the_summary_has_every_key_that_a_screen_relies_on():
    assert {entry.name for entry in fields(Summary)} >= {
        *("elapsed_seconds", "elapsed_display", "resources_gained", "discoveries", "warnings"),
        *("food_consumed", "water_consumed", "village_food", "village_water"),
        *("maw_damage", "walls_destroyed", "villagers_lost_hunger", "villagers_lost_black_rot"),
    }


@pytest.mark.parametrize(("pace", "shown"), [(1, "9 h 12 m"), (60, "9 min")])
def test_the_time_away_is_shown_as_the_player_lived_it(pace, shown):
    summary = away(at_peace(pace=pace), 9 * HOUR + 720)

    assert (summary.elapsed_seconds, summary.elapsed_display) == (9 * HOUR + 720, shown)


def test_returns_accumulate_until_they_are_shown_and_are_shown_once(game):
    manager = GameManager(game)
    manager.catch_up(HOUR)
    manager.catch_up(2 * HOUR)

    assert manager.take_summary().elapsed_display == "3 h"
    assert manager.take_summary().food_consumed == 0


def test_returns_that_never_reached_the_player_come_back_with_the_newer_ones(game):
    act(game, digging.plan)
    manager, sleeper = GameManager(game), GameManager(clone(game))
    manager.catch_up(HOUR)
    lost = manager.take_summary()
    manager.catch_up(DAY)
    sleeper.catch_up(HOUR + DAY)

    manager.restore_summary(lost)

    assert manager.take_summary() == sleeper.take_summary()


def test_food_consumed_counts_the_digger_and_the_village_and_names_the_villages_share(game):
    summary = away(game, 2 * DAY)

    assert summary.village_food == summary.village_water == 2 * 20 * RATION
    assert summary.food_consumed == summary.water_consumed == 2 * (20 + 10) * RATION


def test_the_digger_eats_before_the_village(game):
    game.save.survival.food.stored = survival.digger_rate(game)

    summary = away(game, 1)

    assert (game.save.survival.food.meter, summary.village_food) == (100 * RATION, 0)


def test_production_is_credited_before_the_digger_eats(game):
    retune(game, buildings={"hunting_lodge": {"makes": {"food": 50}, "load_seconds": 5_400}})
    place(game, "hunting_lodge")
    game.save.survival.food.meter, game.save.survival.food.stored = 1, 0

    away(game, 1)

    assert not game.run.is_dead


def test_a_base_in_surplus_never_starves_however_long_the_absence(game):
    lodge = {"makes": {"food": 31}, "load_seconds": 5_400, "load": {"wood": 1}, "tank": 2}
    well = {"effects": {"well_capacity": 50, "well_trickle": 31}}
    retune(
        game, buildings={"hunting_lodge": lodge, "well": well}, rules={"skills": {"lodge_xp": 0}}
    )
    game.save.inventory["wood"] = 2_000
    place(game, "hunting_lodge")
    place(game, "well")
    set_stores(game, 0, 0)

    away(game, 1_460 * DAY)

    assert (game.run.is_dead, game.save.village.population) == (False, 40)
    assert game.save.survival.food.stored // RATION in (1_459, 1_460)


@pytest.mark.parametrize(
    ("stores", "cause"),
    [
        ((0, 1_000), Cause.STARVATION_AWAY),
        ((1_000, 0), Cause.DEHYDRATION_AWAY),
        ((0, 0), Cause.STARVATION_DEHYDRATION_AWAY),
    ],
)
def test_a_digger_with_nothing_left_dies_while_away_and_time_stops_there(game, stores, cause):
    set_stores(game, *stores)

    summary = away(game, 1_000 * DAY)

    assert (game.run.cause_of_death, summary.elapsed_seconds) == (cause, 10 * DAY)
    assert "while you were away" in summary.warnings[0]
    assert [event.subject for event in game.events if event.kind == "died"] == [cause]


@pytest.mark.parametrize("store", ["stored", "well"])
def test_an_empty_meter_is_no_death_while_the_tower_or_the_well_holds_water(game, store):
    place(game, "well")
    water = game.save.survival.water
    water.meter = water.stored = water.well = 0
    setattr(water, store, 5 * RATION)

    assert survival.starvation_cause(game) is Cause.NONE


def test_hunger_wins_the_second_in_which_the_gate_also_falls(game):
    front = game.save.maw.fronts[0]
    front.walk_seconds, front.gate_hp = 0, 1

    fall(game, Cause.STARVATION_AWAY)

    assert front.gate_hp == 0


def test_a_dawn_on_the_second_of_a_death_is_owed_to_the_heir():
    game = at_peace(challenges=["black_rot"])
    away(game, DAY - 1)
    fall(game)
    taken = game.save.summary.villagers_lost_black_rot
    assert (game.run.days_survived, taken > 0) == (0, True)

    act(game, continue_as_relative)
    summary = away(game, 1)

    assert (game.run.days_survived, summary.villagers_lost_black_rot) == (1, 0)


@pytest.mark.parametrize("side", [0, 1])
def test_a_critical_front_on_either_side_warns_of_the_maw_at_the_gates(side):
    game = at_peace(challenges=["two_fronts"])
    front = game.save.maw.fronts[side]
    assert GATES not in away(game, 1).warnings
    front.walk_seconds, front.gate_hp = 0, HP

    summary = away(game, 1)

    assert (front.threat_state, summary.warnings) == (Threat.CRITICAL, [GATES])


def test_weather_stands_still_in_a_catch_up_and_never_credits_it():
    def dug_under(bonus):
        game = at_peace()
        retune(game, weather={key: {"digging": bonus} for key in game.content.weather})
        act(game, digging.plan)
        away(game, 3 * DAY)
        assert game.save.hands.live_seconds == 0
        return game.run.blocks_mined, game.save.inventory

    assert dug_under(1_000) == dug_under(3_000)


def test_no_surge_fires_in_a_catch_up():
    game = started()
    game.save.maw.fronts[0].walk_seconds = 0
    game.save.hands.glare_seconds = glare = game.rules.maw.surge_every_seconds - 1
    act(game, digging.plan)

    away(game, DAY)

    assert hand_work.shifts_to_surge(game) == 1
    assert game.save.hands.glare_seconds == glare
    assert "surge" not in [event.kind for event in game.events]


def test_each_dawn_counts_a_day_and_adds_a_row_of_history(game):
    act(game, digging.plan, tiles=2)
    game.run.villager_deaths = 3

    away(game, 3 * DAY - 1)

    assert game.run.days_survived == 2
    assert game.run.history == [(1, 1, 2, 40, 3), (2, 1, 2, 40, 3)]
