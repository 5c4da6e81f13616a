"""The Maw, and the walls that hold it."""

import pytest

from game.refusals import Reason
from game.state.run import Cause
from game.state.siege import Side, Threat
from game.systems.digger import gathering, hand_work
from game.systems.siege import maw, walls
from game.units import DAY, HP
from tests.support.conservation import total_wall_hp
from tests.support.games import act, at_peace, away, refusal, retune, stock


def besieged(**options):
    """It is at the wall and eats 100 HP a day. The gate has 100, dirt 10 and stone 50."""
    game = retune(
        at_peace(**options),
        materials={"dirt": {"wall_hp": 10}, "stone": {"wall_hp": 50}},
        rules={
            "maw": {"learning": 0, "west_share": 500, "first_bite": 10},
            "walls": {
                "gate_hp": 100,
                "capacity": 20,
                "capacity_per_soul": 0,
                "replaces_below": 700,
            },
            "skills": {"block_xp": 0, "forage_xp": 0},
        },
    )
    game.save.maw.bite = 100
    for front in game.save.maw.fronts:
        front.walk_seconds, front.gate_hp = 0, 100 * HP
    return game


@pytest.fixture
def game():
    return besieged()


def wall(game, material, blocks, side=None):
    stock(game, **{material: blocks})
    return act(game, walls.raise_wall, material, blocks, side)


def standing(game, side=0):
    return [(layer.material, layer.hp // HP) for layer in game.save.maw.fronts[side].layers]


def test_it_crosses_the_ground_then_eats_the_walls_then_the_gate(game):
    game.save.maw.fronts[0].walk_seconds = DAY
    wall(game, "stone", 4)

    summary = away(game, 100 * DAY)

    assert (game.run.cause_of_death, summary.elapsed_seconds) == (Cause.MAW_BREACH, 4 * DAY)
    assert (summary.maw_damage, summary.walls_destroyed) == (300 * HP, 4)


def test_the_gate_falls_on_the_very_second_that_its_last_hp_is_eaten(game):
    wall(game, "stone", 1)

    assert away(game, 100 * DAY).elapsed_seconds == 3 * DAY // 2


def test_new_wall_goes_up_on_the_village_side_and_the_outermost_is_eaten_first(game):
    wall(game, "dirt", 5)
    wall(game, "stone", 4)

    summary = away(game, 3 * DAY // 4)

    assert (standing(game), summary.walls_destroyed) == ([("stone", 175)], 5)
    assert game.run.total_wall_hp == 250


def test_its_bite_grows_each_dawn(game):
    retune(game, rules={"maw": {"daily_bite": 20, "daily_growth": 100}})
    wall(game, "stone", 20)

    assert away(game, 3 * DAY).maw_damage == (100 + 130 + 163) * HP


def test_it_learns_a_material_that_it_chews_and_slowly_forgets(game):
    retune(game, rules={"maw": {"learning": 500, "forgetting": 200, "max_familiarity": 1_000}})
    wall(game, "stone", 9)
    wall(game, "dirt", 11)

    assert away(game, 3 * DAY).maw_damage == (100 + 150 + 200) * HP
    away(game, DAY)
    assert game.save.maw.familiarity == {"stone": 800, "dirt": 500}


def test_mixed_walls_last_longer():
    def lasts(materials):
        game = retune(besieged(), materials={"clay": {"wall_hp": 50}})
        retune(game, rules={"maw": {"learning": 200, "max_familiarity": 1_000}})
        for material in materials:
            wall(game, material, 10)
        return away(game, 100 * DAY).elapsed_seconds

    assert lasts(["stone", "clay"]) > lasts(["stone", "stone"])


@pytest.mark.parametrize(
    ("blocks", "threat"),
    [(1, Threat.CRITICAL), (2, Threat.DANGER), (4, Threat.UNEASY), (6, Threat.CALM)],
)
def test_the_threat_is_how_long_the_front_would_stand(game, blocks, threat):
    limits = {"critical_seconds": 2 * DAY, "danger_seconds": 3 * DAY, "uneasy_seconds": 4 * DAY}
    retune(game, rules={"maw": limits})

    wall(game, "stone", blocks)

    assert maw.worst_threat(game) is threat


def test_two_fronts_are_eaten_at_once_and_either_can_kill():
    game = besieged(challenges=["two_fronts"])
    wall(game, "stone", 20, "east")
    assert wall(game, "stone", 1).side is Side.WEST

    assert away(game, 100 * DAY).elapsed_seconds == 3 * DAY
    assert standing(game) == [("stone", 700)]


def test_a_surge_is_announced_a_shift_ahead_and_never_breaks_the_gate(game):
    surges = {"surge_every_seconds": 2 * game.rules.shifts.work_seconds, "surge_seconds": DAY}
    retune(game, rules={"maw": surges})
    wall(game, "stone", 3)

    act(game, gathering.gather, "wood")
    assert (hand_work.shifts_to_surge(game) == 1, standing(game)) == (True, [("stone", 150)])
    act(game, gathering.gather, "wood")
    assert (hand_work.shifts_to_surge(game) == 1, standing(game)) == (False, [("stone", 50)])
    act(game, gathering.gather, "wood", 4)
    assert (standing(game), game.save.maw.fronts[0].gate_hp) == ([], 100 * HP)


def test_a_full_wall_takes_only_a_much_harder_block_in_place_of_a_weak_one(game):
    wall(game, "dirt", 20)
    stock(game, dirt=1)
    assert refusal(game, walls.raise_wall, "dirt").reason is Reason.WALL_FULL

    assert wall(game, "stone", 5).replaced == 5
    assert standing(game) == [("dirt", 150), ("stone", 250)]


def test_raising_wall_says_why_it_cannot_be_done(game):
    assert refusal(game, walls.raise_wall).reason is Reason.NO_WALL_MATERIAL
    stock(game, stone=7, coal=1)
    short = refusal(game, walls.raise_wall, "stone", 12)

    assert (short.cost, short.stock) == ({"stone": 12}, {"stone": 7})
    assert refusal(game, walls.raise_wall, "coal").reason is Reason.NOT_WALL_MATERIAL
    assert refusal(game, walls.raise_wall, side="west").reason is Reason.NO_SUCH_FRONT
    assert refusal(game, walls.raise_wall, blocks=0).reason is Reason.OUT_OF_RANGE


def test_standing_orders_raise_the_chosen_materials_above_the_reserve_as_numbers_allow(game):
    retune(game, rules={"walls": {"labour_per_soul": 200}})
    game.save.maw.fronts[0].walk_seconds = 100 * DAY
    game.save.standing_orders.unlocked = True
    stock(game, stone=15, dirt=20, wood=99)
    act(game, walls.set_standing_orders, ["dirt", "stone"], 10)

    assert away(game, DAY).resources_spent == {"stone": 5, "dirt": 3}
    assert away(game, 5 * DAY).resources_spent == {"dirt": 7}
    assert total_wall_hp(game) == 350 * HP


def test_villagers_raise_nothing_before_the_orders_are_earned(game):
    stock(game, stone=5_000)

    assert away(game, DAY + 1).walls_raised == 0
