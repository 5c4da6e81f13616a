"""Handing on, the legacies that it leaves, and the heir."""

from dataclasses import astuple

import pytest

from game.lifecycle import handing_on, lineage
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.handing_on import hand_on
from game.lifecycle.manager import GameManager, pause_game
from game.refusals import Reason
from game.state.events import EventKind
from game.state.profile import DIGGERS_LOST
from game.state.run import Cause
from game.systems.digger import heirs, records, skills
from game.systems.works import crafts
from game.units import DAY, RATION
from tests.support.games import (
    act,
    at_peace,
    away,
    clone,
    fall,
    place,
    refusal,
    reloaded,
    retune,
    stock,
)


@pytest.fixture
def game():
    """Full service is 40 days, and a mason's full legacy halves the bite."""
    game = retune(
        at_peace(calling="mason"),
        rules={"handing_on": {"min_days": 20, "full_days": 40, "legacies_kept": 2}},
        legacies={"masonry": {"effects": {"bite": 500}}},
    )
    return serve(game, 20)


def serve(game, days):
    game.run.days_survived += days
    return game


def test_a_retirement_takes_the_steps_of_a_death_that_is_no_breach(game):
    stock(game, stone=100)
    game.run.skills["masonry"], game.save.survival.food.meter = 800, RATION
    founder, souls, bite = game.run.digger_name, game.save.village.population, game.save.maw.bite

    act(game, hand_on)

    (old,), (row,), save = game.save.lineage, game.profile.top_runs, game.save
    assert (old.name, old.days, old.cause) == (founder, 20, Cause.RETIRED)
    assert (row.gen, row.days, row.cause) == (1, 20, Cause.RETIRED)
    assert (save.inventory, save.gravestones[0].goods) == ({"stone": 70}, {"stone": 30})
    assert (save.village.population, save.survival.food.meter) == (souls - 1, 100 * RATION)
    assert (game.run.generation, game.run.skills["masonry"]) == (2, 400)
    assert (save.maw.bite, save.maw.breaches, save.clock.is_paused) == (bite, 0, False)
    assert [entry.kind for entry in save.journal] == [
        EventKind.LEGACY_LEFT,
        EventKind.GENERATION_STARTED,
    ]
    assert reloaded(game).save == save


def test_the_price_that_is_shown_is_the_price_that_is_paid_and_looking_is_free(game):
    stock(game, stone=100)
    before = clone(game)

    shown = handing_on.preview(game, "hunter")

    assert (game.save, game.profile) == (before.save, before.profile)
    assert shown == act(game, hand_on, "hunter")


def test_totals_grow_by_each_diggers_own_share_and_the_retired_are_not_lost(game):
    act(game, hand_on)
    act(serve(game, 25), hand_on)
    fall(serve(game, 3))

    assert game.profile.lifetime["days_survived"] == 48
    assert records.lifetime_total(game, DIGGERS_LOST) == 1
    assert [row.days for row in lineage.generations(game)] == [20, 25, 3]


def test_the_retired_keep_their_own_calling_when_the_heir_takes_another(game):
    place(game, "bastion")

    heir = act(game, hand_on, "hunter")

    assert (heir.fallen.calling, game.run.calling, heir.landmark_left) == (
        "mason",
        "hunter",
        "bastion",
    )


@pytest.mark.parametrize(
    ("trouble", "options", "reason"),
    [
        (lambda game: serve(game, -1), {}, Reason.SHORT_SERVICE),
        (lambda game: act(game, hand_on), {}, Reason.SHORT_SERVICE),
        (lambda game: setattr(game.save.village, "population", 0), {}, Reason.NO_HEIR),
        (lambda game: act(game, pause_game), {}, Reason.PAUSED),
        (fall, {}, Reason.DEAD),
        (lambda game: None, {"calling": "none"}, Reason.CALLING_NEEDED),
    ],
)
def test_a_refused_retirement_leaves_the_digger_as_they_were(game, trouble, options, reason):
    trouble(game)

    assert refusal(game, hand_on, **options).reason is reason


@pytest.mark.parametrize(("more_days", "bite"), [(0, 750), (10, 625), (20, 500), (60, 500)])
def test_a_legacy_grows_with_service_until_it_is_full(game, more_days, bite):
    act(serve(game, more_days), hand_on)

    assert game.mods.bite == bite


def test_a_legacy_follows_this_diggers_own_work_even_past_the_top_of_the_skill(game):
    skills.earn(game, "masonry", 50_000)
    skills.earn(game, "hunting", 60_000)
    act(game, hand_on)
    skills.earn(serve(game, 20), "digging", 1)
    act(game, hand_on)

    assert [left.id for left in game.run.legacies] == ["hunting", "digging"]


def test_one_who_falls_leaves_no_legacy_and_takes_none_away(game):
    act(game, hand_on)

    act(fall(serve(game, 40)), continue_as_relative)

    assert [left.gen for left in game.run.legacies] == [1]


def test_a_line_keeps_its_two_strongest_legacies(game):
    kept = []
    for days in (10, 40, 20, 35):
        act(serve(game, days), hand_on)
        kept.append([left.gen for left in game.run.legacies])

    assert kept == [[1], [1, 2], [1, 2], [2, 4]]


def test_handing_on_is_due_once_the_legacy_is_full_but_not_if_the_line_has_no_room(game):
    due = []
    for days in (19, 1, 40, 40):
        due.append(handing_on.is_advised(serve(game, days)))
        if due[-1]:
            act(game, hand_on)

    assert due == [False, True, True, False]


def test_handing_on_waits_for_a_pick_that_it_would_cancel(game):
    crafts.add_batches(serve(game, 20), "iron_pick", 1)
    assert not handing_on.is_advised(game)

    game.save.crafts_underway.clear()
    assert handing_on.is_advised(game)


def test_it_is_due_early_when_the_digger_is_about_to_fall(game):
    front = game.save.maw.fronts[0]
    front.walk_seconds, front.layers, front.gate_hp = 60, [], 1

    GameManager(game).renew_forecast()

    assert heirs.days_served(game) == 20
    assert handing_on.is_advised(game)


def test_neither_waiting_nor_dying_changes_the_heir():
    game = at_peace()
    heir = heirs.heir(game)

    away(game, 2 * DAY)
    act(fall(game), continue_as_relative)

    assert (game.run.digger_name, game.save.lineage[0].successor_relation) == astuple(heir)
    assert heirs.heir(game).name != heir.name


def test_a_stored_trait_works_until_its_digger_goes_and_stays_in_the_record(game):
    retune(game, traits={"plumb_eyed": {"effects": {"well_capacity": 77}}})
    before = game.mods.well_capacity
    game.run.traits = ["plumb_eyed"]
    game.refresh_modifiers()
    assert game.mods.well_capacity == before + 77

    act(game, hand_on)

    assert game.mods.well_capacity == before
    assert [row.traits for row in lineage.generations(reloaded(game))] == [["plumb_eyed"], []]
