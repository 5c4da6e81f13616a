"""Machines, buildings and the workshop."""

import pytest

from game.refusals import Reason
from game.systems.mine import picks
from game.systems.works import building, crafts, machines
from game.units import DAY, HOUR, RATION
from tests.support.games import act, away, place, refusal, retune, set_stores, stock

DAILY = {"load_seconds": DAY // 4, "tank": 3, "crew": 10, "needs": [], "max_count": 3}
"""At the quarter-speed idle clock, a load lasts one day."""


@pytest.fixture(autouse=True)
def round_figures(game):
    sawmill = {
        "load": {"coal": 2},
        "makes": {"wood": 12},
        "cost": {"stone": 10},
        "cost_increase": 500,
    }
    brick = {"cost": {"clay": 4}, "amount": 2, "seconds": 600, "needs": []}
    retune(
        game,
        buildings={
            "sawmill": DAILY | sawmill,
            "hunting_lodge": DAILY | {"load": {"wood": 1}, "makes": {"food": 50}},
            "pump": DAILY | {"load": {"stone": 1}, "makes": {"water": 80}, "cost": {}},
            "well": {"effects": {"well_capacity": 500}},
            "shelter": DAILY | {"load": {"wood": 1}, "crew": 0},
            "apothecary": DAILY | {"load_seconds": DAY, "makes": {"dose": 4}},
        },
        recipes={"brick": brick},
    )


@pytest.mark.parametrize("idle_mult", [100, 137, 250, 1_000])
def test_a_tank_gives_the_same_output_for_its_fuel_at_any_idle_mult(game, idle_mult):
    retune(game, rules={"time": {"idle_mult": idle_mult}})
    place(game, "sawmill")

    assert away(game, 8 * DAY).resources_gained == {"wood": 3 * 12}


def test_a_machine_burns_and_produces_over_the_same_idle_seconds(game):
    place(game, "sawmill")

    summary = away(game, DAY // 2)

    assert summary.resources_gained == game.save.inventory == {"wood": 6}
    assert machines.seconds_left(game, "sawmill") == 5 * DAY // 2


def test_the_player_is_told_once_when_a_machine_ran_dry(game):
    place(game, "sawmill", loads=1)

    assert away(game, DAY + 3 * HOUR).warnings == ["The sawmill ran dry 3 h ago."]
    assert away(game, HOUR).warnings == []


def test_lodge_food_fills_the_meter_and_then_the_silo(game):
    game.save.village.population = 10
    place(game, "hunting_lodge")
    food = game.save.survival.food
    food.meter, food.stored = 60 * RATION, 0

    away(game, DAY // 2)
    assert (round(food.meter / RATION), food.stored) == (60 + (50 - 10) // 2, 0)
    away(game, 3 * DAY // 2)
    assert (food.meter, round(food.stored / RATION)) == (100 * RATION, 50 - 10 - 5)
    assert "food" not in game.save.inventory


def test_pump_water_goes_to_the_well_and_the_pump_wears_out_without_digging(game):
    place(game, "well")
    place(game, "pump")
    stock(game, stone=50)
    water = game.save.survival.water

    summary = away(game, 3 * DAY)

    assert (round(water.well / RATION), water.stored) == (3 * (80 - 30), 1_000 * RATION)
    assert summary.warnings == ["The pump wore out 1 s ago."]
    assert (game.save.inventory, game.save.world.dug) == ({"stone": 50}, 0)
    assert act(game, building.refill, "pump") == {"pump": 3}


@pytest.mark.parametrize("idle_mult", [100, 1_000])
def test_the_well_trickles_and_the_apothecary_brews_on_the_full_clock(game, idle_mult):
    retune(
        game,
        rules={"time": {"idle_mult": idle_mult}},
        buildings={"well": {"effects": {"well_capacity": 500, "well_trickle": 25}}},
    )
    place(game, "well")
    place(game, "apothecary")

    summary = away(game, 2 * DAY)

    assert (summary.water_gained, summary.resources_gained) == (50 * RATION, {"dose": 8})


def test_what_the_stores_have_no_room_for_is_spilled_and_counted(game):
    set_stores(game, food=10_000)
    place(game, "hunting_lodge")

    assert round(away(game, DAY).food_spilled / RATION) == 50 - 30


def test_shelters_burn_fuel_on_the_idle_clock(game):
    place(game, "shelter", count=2)
    stock(game, wood=100)

    assert away(game, 5 * DAY).resources_spent == {"wood": 2 * 5}


def test_villagers_refill_a_tank_at_dawn_and_not_before(game):
    place(game, "sawmill", loads=0)
    stock(game, coal=7)

    away(game, DAY - 1)
    assert game.save.inventory == {"coal": 7}
    away(game, 1)
    assert game.save.inventory == {"coal": 1}


def test_a_machine_that_is_switched_off_keeps_its_tank_and_is_not_refilled(game):
    machine = place(game, "sawmill", loads=1)
    stock(game, coal=7)
    charge = machine.charge

    act(game, building.switch, "sawmill", on=False)
    away(game, 2 * DAY)

    assert (machine.charge, game.save.inventory) == (charge, {"coal": 7})


def test_a_small_village_crews_what_feeds_it_first(game):
    game.save.village.population = 35
    sawmill, lodge = place(game, "sawmill", 3), place(game, "hunting_lodge", 2)

    assert (lodge.working, sawmill.working) == (2, 1)


def test_each_building_costs_more_than_the_last_and_is_counted_by_kind(game):
    stock(game, stone=44)

    act(game, building.build, "Sawmill")
    act(game, building.build, "sawmill")
    refused = refusal(game, building.build, "sawmill")

    assert (refused.reason, refused.cost) == (Reason.SHORT, {"stone": 20})
    assert refused.stock == {"stone": 44 - 10 - 15}
    assert game.run.machines_built == {"sawmill": True}


def test_building_and_refilling_say_why_they_cannot_be_done(game):
    assert refusal(game, building.build, "forge").reason is Reason.LOCKED
    assert refusal(game, building.refill, "sawmill").reason is Reason.NOT_BUILT
    place(game, "sawmill", 3)
    assert refusal(game, building.build, "sawmill").reason is Reason.BUILT_OUT
    assert refusal(game, building.refill).reason is Reason.TANKS_FULL
    place(game, "sawmill", loads=0)
    assert refusal(game, building.refill).cost == {"coal": 2}


def test_a_craft_is_paid_at_once_and_delivered_a_batch_at_a_time_while_away(game):
    stock(game, clay=12)

    ordered = act(game, crafts.craft, "brick", 5)

    assert (ordered.batches, ordered.seconds, game.save.inventory) == (3, 1_800, {})
    assert away(game, 1_799).crafted == {"brick": 4}
    assert away(game, 1).crafted == {"brick": 2}
    assert (game.save.inventory, game.save.crafts_underway) == ({"brick": 6}, {})


def test_a_crafted_pick_is_taken_in_hand(game):
    stock(game, **game.content.recipes["stone_pick"].cost)

    away(game, act(game, crafts.craft, "stone pick").seconds)

    assert picks.in_hand(game) == "stone_pick"


def test_a_full_workshop_takes_more_of_the_same_but_nothing_new(game):
    retune(game, rules={"workshop": {"orders": 1}})
    stock(game, clay=8, stone=100)
    act(game, crafts.craft, "brick")

    assert refusal(game, crafts.craft, "stone_pick").reason is Reason.WORKSHOP_FULL
    assert act(game, crafts.craft, "brick").seconds == 1_200
