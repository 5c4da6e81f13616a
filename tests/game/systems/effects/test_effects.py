"""Each kind of effect does what its figures say, for as long as they say."""

import pytest

from bot.screens.kit import relic_words
from game.refusals import Reason
from game.systems import scale
from game.systems.digger import gathering, hand_work
from game.systems.effects import conditions, deals
from game.systems.mine import digging
from game.systems.siege import walls
from game.systems.stores import goods
from game.systems.works import crafts
from game.units import DAY, HP, RATION, WATER
from tests.support.conservation import total_wall_hp
from tests.support.games import act, at_peace, away, deal, place, refusal, retune, stock, under


@pytest.fixture
def siege():
    """A bite of 1,000 HP a day, on 100 blocks of 100 HP."""
    game = retune(
        at_peace(),
        rules={"maw": {"learning": 0, "west_share": 1_000}},
        materials={"stone": {"wall_hp": 100}},
    )
    stock(game, stone=100)
    act(game, walls.raise_wall, "stone")
    game.save.maw.bite, game.save.maw.fronts[0].walk_seconds = 1_000, 0
    return game


def eaten_each_day(game, days):
    return [away(game, DAY).maw_damage // HP for _ in range(days)]


def strike(game, **row):
    return deals.make(game, deals.terms(game, deal(**row)), "test")


def test_a_bite_that_swells_does_so_until_its_last_dawn(siege):
    assert eaten_each_day(under(siege, 2, bite=1_500), 3) == [1_500, 1_500, 1_000]


def test_a_bite_that_is_stopped_stays_stopped_whatever_else_swells_it(siege):
    assert eaten_each_day(under(under(siege, bite=2_000), 1, bite=0), 2) == [0, 2_000]


def test_a_condition_can_wait_for_a_later_dawn_and_does_not_stack(siege):
    (held,) = under(siege, bite=2_000).save.conditions

    act(siege, conditions.begin, held.id, 1, 2)

    assert eaten_each_day(siege, 4) == [1_000, 1_000, 2_000, 1_000]


def test_toughness_works_on_wall_that_already_stands(siege):
    assert eaten_each_day(under(siege, toughness={"rock": 2_000, "earth": 100}), 1) == [500]


def test_the_wall_follows_the_maw_to_the_west_and_back(siege):
    east, west = under(siege, 1, switches=["west_front"]).save.maw.fronts
    assert walls.blocks_in(east.layers) == walls.blocks_in(west.layers) == 50

    away(siege, DAY)

    assert (len(siege.save.maw.fronts), total_wall_hp(siege)) == (1, 8_000 * HP)


@pytest.mark.parametrize(
    ("row", "wood", "coal"),
    [
        ({}, 10, 4),
        ({"pace": {"sawmill": 0}}, 0, 5),
        ({"pace": {"machines": 2_000}}, 20, 3),
        ({"output": {"sawmill": 2_000}}, 20, 4),
    ],
)
def test_pace_burns_fuel_to_match_and_output_does_not(row, wood, coal):
    mill = {"makes": {"wood": 10}, "load_seconds": DAY // 4, "tank": 5}
    game = retune(at_peace(), buildings={"sawmill": mill})
    machine = place(game, "sawmill")

    made = away(under(game, **row), DAY).resources_gained

    assert made.get("wood", 0) == wood
    assert machine.charge == coal * game.content.buildings["sawmill"].load_ticks


def test_digging_gathering_and_crafting_each_have_a_factor():
    game = under(at_peace(), yields={"earth": 0}, forage={"wood": 3_000}, batches={"fired": 2_000})
    retune(game, recipes={"brick": {"cost": {"wood": 1}, "amount": 1, "needs": []}})

    assert act(game, gathering.gather, "wood").amount == 3 * game.content.forage["wood"].amount
    act(game, crafts.craft, "brick", 3)
    act(game, digging.plan)
    summary = away(game, DAY)

    assert summary.tiles_dug
    assert (summary.crafted, summary.resources_gained.get("dirt")) == ({"brick": 6}, None)


def test_a_dawn_turns_goods_into_others_for_as_long_as_they_last():
    game = under(at_peace(), at_dawn=[{"costs": {"dirt": 4}, "gives": {"brick": 1}, "times": 5}])
    stock(game, dirt=30)

    assert [away(game, DAY).resources_gained.get("brick") for _ in range(3)] == [5, 2, None]
    assert game.save.inventory == {"dirt": 2, "brick": 7}


def test_a_deal_is_sized_to_the_run(siege):
    stock(siege, coal=50)
    water, before = goods.in_stock(siege, WATER), total_wall_hp(siege)

    act(
        siege,
        strike,
        costs={"water": {"per_soul": 500}},
        takes={"coal": {"of_held": 200}},
        gives={"gold": {"lots": 2_000}},
        wall={"glass": 1_500},
    )

    assert water - goods.in_stock(siege, WATER) == 20 == siege.tally.water_consumed // RATION
    assert siege.save.inventory == {"coal": 40} | scale.lots_to_goods(
        siege.content, 0, {"gold": 2_000}
    )
    assert total_wall_hp(siege) - before == 1_500 * HP


def test_a_deal_can_drive_the_maw_off_make_it_forget_and_hold_it_back(siege):
    retune(siege, rules={"maw": {"daily_bite": 90}})
    siege.save.maw.familiarity = {"brick": 800}

    act(siege, strike, drives_off_seconds=DAY // 2, forgets=750, bite_setback=500, shifts=2)

    assert (siege.save.maw.bite, siege.save.maw.familiarity) == (955, {"brick": 200})
    assert hand_work.shifts_left(siege) == siege.rules.shifts.max_saved - 2
    assert away(siege, DAY // 2).maw_damage == 0


def test_a_deal_that_cannot_be_paid_for_costs_nothing(siege):
    assert refusal(siege, strike, costs={"water": 1, "gold": 1}).reason is Reason.SHORT
    assert refusal(siege, strike, costs={"water": 1}, shifts=99).reason is Reason.NO_SHIFTS


@pytest.mark.parametrize(
    ("shares", "walled", "is_capped"),
    [((200, 300), 500, False), ((400, 600), 500, True), ((100, 100), 200, False)],
)
def test_daily_wall_that_is_a_share_of_the_bite_is_capped_at_half(shares, walled, is_capped):
    game = at_peace()
    game.save.maw.bite = 1_000
    for share in shares:
        under(game, at_dawn=[{"wall": {"stone": share}}])

    away(game, DAY)

    assert game.run.total_wall_hp == walled
    assert game.mods.is_relief_capped is is_capped


def test_free_wall_stops_growing_with_the_bite_so_that_every_line_ends():
    game = under(at_peace(), at_dawn=[{"wall": {"stone": 100}}])
    game.save.maw.bite = 8 * game.rules.maw.max_relief_bite

    [(daily, _)] = game.mods.at_dawn

    assert deals.terms(game, daily).wall_hp == {"stone": game.rules.maw.max_relief_bite // 10}
    assert "Free wall has stopped growing" in relic_words.relief_cap_text(game)
