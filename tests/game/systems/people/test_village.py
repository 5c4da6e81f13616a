"""Hunger, the elders, Black Rot and the Astrolabe."""

import pytest

from game.grid import STRATUM_ROWS
from game.refusals import Reason
from game.state.village import Judgement
from game.systems.mine import digging, picks, ritual, terrain
from game.systems.people import village
from game.systems.stores import goods
from game.units import DAY, HP, RATION
from tests.support.games import (
    act,
    at_peace,
    away,
    place,
    refusal,
    retune,
    set_stores,
    sink_shaft,
    stock,
)


@pytest.fixture
def hungry(game):
    """100 souls and no food. Dry days in a row take a tenth, then a fifth."""
    retune(game, rules={"village": {"hunger_tiers": [400, 800]}})
    game.save.village.population = 100
    set_stores(game, food=0)
    return game


def test_a_village_without_food_loses_people_ever_faster_while_its_digger_lives(hungry):
    summary = away(hungry, 3 * DAY)

    assert [row[3] for row in hungry.run.history] == [90, 72, 58]
    assert summary.villagers_lost_hunger == hungry.run.villager_deaths == 42
    assert summary.warnings == [hungry.content.words.warnings.hunger.format(count=42)]
    assert hungry.save.survival.food.meter == 70 * RATION


def test_hunger_runs_on_the_idle_clock(hungry):
    retune(hungry, rules={"time": {"idle_mult": 500}})

    assert away(hungry, DAY).villagers_lost_hunger == 20


def test_less_than_a_dry_day_kills_nobody_but_is_remembered(hungry):
    set_stores(hungry, food=30)
    assert away(hungry, DAY).villagers_lost_hunger == 0

    set_stores(hungry, food=35)
    assert away(hungry, DAY).villagers_lost_hunger == 10


def test_a_day_of_full_rations_ends_the_worst_of_a_famine(hungry):
    away(hungry, DAY)
    set_stores(hungry, food=10 + 10 + 45)

    away(hungry, 2 * DAY)

    assert [row[3] for row in hungry.run.history] == [90, 90, 81]


def rotting(idle_mult=250):
    game = at_peace(challenges=["black_rot"])
    game.save.village.population = 40
    return retune(
        game,
        rules={"time": {"idle_mult": idle_mult}, "ritual": {"curable_share": 750}},
        challenges={"black_rot": {"effects": {"rot": 4}}},
    )


@pytest.mark.parametrize("idle_mult", [100, 1_000])
def test_the_rot_takes_its_whole_daily_toll_from_one_who_stays_away(idle_mult):
    game = rotting(idle_mult)

    summary = away(game, 5 * DAY + DAY // 2)

    assert summary.villagers_lost_black_rot == game.run.villager_deaths == 20
    assert summary.warnings == ["Black Rot took 20 of the village."]


def test_doses_ease_the_rot_while_they_last():
    game = rotting()
    stock(game, dose=4)

    away(game, 3 * DAY)

    assert [row[3] for row in game.run.history] == [39, 36, 32]


def test_there_is_no_rot_without_the_challenge(game):
    assert away(game, 5 * DAY).villagers_lost_black_rot == 0


@pytest.fixture
def growing(game):
    figures = {"birth_share": 100, "leaving_share": 100, "last_to_leave": 10, "plenty_days": 2}
    return retune(game, rules={"village": figures})


def maw_within(game, threshold):
    """At the next dawn, the gate will have just under that long to stand."""
    front, seconds = game.save.maw.fronts[0], getattr(game.rules.maw, threshold)
    front.walk_seconds, front.gate_hp = DAY, game.save.maw.bite * (seconds - 5) * HP // DAY


@pytest.mark.parametrize(
    ("trouble", "judgement", "change"),
    [
        (lambda game: None, Judgement.THRIVING, 4),
        (lambda game: set_stores(game, food=30 + 39), Judgement.FOOD, 0),
        (lambda game: set_stores(game, water=30 + 39), Judgement.WATER, 0),
        (lambda game: setattr(game.mods, "housing", 40), Judgement.CROWDED, 0),
        (lambda game: setattr(game.mods, "housing", 41), Judgement.THRIVING, 1),
        (lambda game: place(game, "shelter", loads=0), Judgement.COLD, -4),
        (lambda game: maw_within(game, "danger_seconds"), Judgement.UNSAFE, 0),
        (lambda game: maw_within(game, "critical_seconds"), Judgement.TERROR, 0),
    ],
)
def test_the_elders_judge_the_village_at_dawn_and_give_their_reason(
    growing, trouble, judgement, change
):
    trouble(growing)

    away(growing, DAY)

    folk = growing.save.village
    assert (folk.judgement, folk.change, folk.population) == (judgement, change, 40 + change)


def test_a_village_in_mourning_brings_no_tale(game):
    retune(game, rules={"village": {"mourning_days": 4}})
    game.save.council.request_day = 0
    village.apply_breach_losses(game)

    away(game, 4 * DAY)
    assert not game.save.council.request
    away(game, DAY)
    assert game.save.council.request


def test_a_new_village_is_not_in_mourning(game):
    assert village.verdict(game) is Judgement.THRIVING


def test_a_breach_is_mourned_for_so_many_dawns(game):
    village.apply_breach_losses(game)

    away(game, game.rules.village.mourning_days * DAY)
    assert game.save.village.judgement is Judgement.MOURNING
    away(game, DAY)
    assert game.save.village.judgement is Judgement.THRIVING


def test_a_milestone_is_rewarded_once_however_often_it_is_passed(game):
    retune(
        game,
        rules={
            "village": {
                "milestone_souls": 50,
                "milestone_gives": {"gold": 1_000},
                "milestone_days": 1,
            },
            "scale": {"first_lot": 2_500, "daily_growth": 1_000},
        },
    )

    for _ in range(2):
        goods.give(game, {"souls": 60})
        goods.take(game, {"souls": 60})

    assert game.save.inventory == {"gold": 5 + 10}


@pytest.fixture
def astrolabe(game):
    figures = {"cost": {"gold": 5}, "toll_days": 2, "toll_share": 100, "curable_share": 750}
    retune(game, rules={"ritual": figures})
    place(game, "astrolabe")
    stock(game, gold=15)
    return game


def test_a_ritual_needs_the_astrolabe(game):
    assert refusal(game, ritual.perform).reason is Reason.LOCKED


@pytest.mark.parametrize(("doses", "lost"), [(0, 4 + 4), (3, 1 + 4), (100, 1 + 1)])
def test_villagers_die_for_days_after_a_ritual_and_fewer_with_doses(astrolabe, doses, lost):
    stock(astrolabe, dose=doses)
    act(astrolabe, ritual.perform)

    summary = away(astrolabe, 5 * DAY)

    assert summary.villagers_lost_ritual == astrolabe.run.villager_deaths == lost
    assert summary.resources_spent.get("dose", 0) == 8 - lost


def test_a_second_ritual_waits_for_the_losses_to_end_and_costs_more(astrolabe):
    act(astrolabe, ritual.perform)
    assert refusal(astrolabe, ritual.perform).reason is Reason.RITUAL_ECHOES
    away(astrolabe, 2 * DAY)

    act(astrolabe, ritual.perform)

    assert (astrolabe.run.astrolabe_uses, astrolabe.save.inventory) == (2, {})


def test_each_ritual_makes_new_wall_a_quarter_stronger(astrolabe):
    for expected in (1_250, 1_500):
        act(astrolabe, ritual.perform)
        assert astrolabe.mods.wall_hp == expected
        away(astrolabe, 2 * DAY)


def test_a_ritual_sows_exotics_even_along_the_planned_route(astrolabe):
    game = retune(astrolabe, strata={"stonebed": {"ritual_veins": {"star_metal": 100}}})
    picks.add(game, "stone_pick", 1)
    sink_shaft(game, STRATUM_ROWS)
    act(game, digging.plan)
    assert not terrain.deposits(game, 1, "star_metal")

    act(game, ritual.perform)

    assert "star_metal" in game.save.tasks.tiles
    assert "star_metal" in digging.goals_in_reach(game)
