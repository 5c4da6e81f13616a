"""The ground, the planner, and shifts at the face."""

from collections import defaultdict
from random import Random

import pytest

from game.grid import STRATUM_ROWS, STRATUM_TILES, WIDTH, positions_in, tile_set, with_neighbours
from game.refusals import Reason
from game.systems.digger import hand_work
from game.systems.mine import digging, mining, picks, terrain
from game.systems.mine.task_queue import TaskQueue
from game.units import DAY
from tests.support.edge_saves import examples
from tests.support.games import act, at_peace, away, refusal, retune, sink_shaft, started

SURFACE = (1 << WIDTH) - 1


def even_ground(game, seconds):
    """Every tile takes as long as any other, and a shift is 1,000 seconds in any weather."""
    content, timing = game.content, {"dig_seconds": seconds}
    return retune(
        game,
        materials=dict.fromkeys(content.materials, timing),
        discoveries=dict.fromkeys(content.discoveries, timing),
        weather={key: {"digging": 1_000} for key in content.weather},
        rules={"shifts": {"work_seconds": 1_000}},
    )


def test_the_ground_depends_on_the_seed_alone():
    one, same, other = started(7), started(7, calling="miner"), started(8)
    same.save.seeds.luck += 1
    act(same, digging.dig)

    for index in range(len(one.content.strata)):
        assert terrain.stratum_tiles(one, index) == terrain.stratum_tiles(same, index)
        assert terrain.stratum_tiles(one, index) != terrain.stratum_tiles(other, index)


def test_each_stratum_holds_what_its_table_says_and_nothing_else(game):
    ids = terrain.tile_ids(game.content)
    for index, stratum in enumerate(game.content.strata.values()):
        ground = terrain.stratum_tiles(game, index)
        assert len(ground) == STRATUM_TILES
        assert {ids[code] for code in ground} == {*stratum.mix, *stratum.veins, *stratum.pockets}


def test_tiles_near_a_dug_one_are_revealed_and_never_round_the_worlds_edge(game):
    retune(game, rules={"digging": {"sight": 1}})
    game.save.world.dug = tile_set([WIDTH])

    assert set(positions_in(terrain.revealed(game))) == {0, WIDTH, WIDTH + 1, 2 * WIDTH}


def test_every_route_is_connected_new_and_within_the_picks_reach():
    for seed in examples(12):
        chance, game = Random(seed), at_peace(seed)
        for _ in range(6):
            game.save.picks = {chance.choice(list(game.content.picks)[1:]): 10_000}
            act(game, digging.plan, chance.choice(digging.goals_in_reach(game)))
            opened, tasks = game.save.world.dug, game.save.tasks
            floor = (picks.tier(game) + 1) * STRATUM_TILES
            for index, position in enumerate(tasks.positions):
                assert 1 << position & (with_neighbours(opened) | SURFACE) & ~opened, f"seed {seed}"
                assert position < floor or (index == 0 and tasks.progress), f"seed {seed}"
                opened |= 1 << position
            away(game, chance.randrange(3 * DAY))


def test_revealed_veins_are_dug_before_any_prospecting():
    veins = 0
    for seed in examples(10):
        game = started(seed)
        sink_shaft(game, STRATUM_ROWS - 1)
        seen = terrain.deposits(game, 0, "wood") & terrain.revealed(game) & ~game.save.world.dug
        veins += seen.bit_count()

        act(game, digging.plan, "wood")

        first = game.save.tasks.positions[: seen.bit_count() * game.rules.digging.sight]
        assert not seen & ~tile_set(first), f"seed {seed}"
    assert veins


@pytest.mark.parametrize("goal", ["deeper", "coal", "wood"])
def test_the_route_is_the_same_whatever_the_hidden_tiles_are(goal):
    routes = defaultdict(list)
    for seed in range(80):
        game = started(seed)
        sink_shaft(game, 0)
        seen = 0 if goal == "deeper" else terrain.deposits(game, 0, goal) & terrain.revealed(game)
        act(game, digging.plan, goal, 100)
        routes[seen].append(tuple(game.save.tasks.positions))

    assert max(map(len, routes.values())) > 5
    assert all(len(set(alike)) == 1 for alike in routes.values())


@pytest.mark.parametrize(("seconds", "tiles"), [(10, 360), (1_000, 86)])
def test_the_queue_holds_so_many_tiles_and_so_many_hours(game, seconds, tiles):
    retune(game, rules={"digging": {"queue_tiles": 360, "queue_seconds": 86_400}})
    even_ground(game, seconds)

    assert act(game, digging.plan).planned == tiles
    assert refusal(game, digging.plan).reason is Reason.QUEUE_FULL


def test_a_new_goal_replaces_the_plan_but_keeps_the_tile_under_way(game):
    act(game, digging.plan)
    away(game, 5)
    head = TaskQueue(game).get_current_task()

    act(game, digging.plan, "Clay")

    assert (TaskQueue(game).get_current_task(), game.save.tasks.goal) == (head, "clay")


def test_with_a_new_pick_a_plain_dig_goes_down_and_does_not_finish_the_old_galleries(game):
    sink_shaft(game, STRATUM_ROWS - 1)
    act(game, digging.dig)
    picks.add(game, "stone_pick", 1)

    act(game, digging.dig)

    assert max(game.save.tasks.positions[:100]) >= STRATUM_TILES


def test_a_goal_that_is_dug_out_is_refused_and_leaves_the_plan_alone(game):
    loam = {"mix": {"dirt": 1}, "veins": {"sulfur": 1}}
    retune(game, strata={"loam": loam, "stonebed": {"mix": {"stone": 1}, "veins": {}}})
    picks.add(game, "stone_pick", 1)
    game.save.world.dug = (1 << STRATUM_TILES) - 1
    act(game, digging.plan, "deeper")
    away(game, 5)

    assert refusal(game, digging.plan, "sulfur").reason is Reason.DUG_OUT


def test_a_refused_goal_says_what_is_wrong_with_it(game):
    too_deep = refusal(game, digging.dig, "iron ore")
    near_miss = refusal(game, digging.dig, "stoen")

    assert too_deep.reason is Reason.OUT_OF_REACH
    assert game.content.picks[too_deep.hint].tier == min(terrain.abundance(game, "iron_ore"))
    assert (near_miss.reason, near_miss.hint) == (Reason.UNKNOWN, "stone")
    assert refusal(game, digging.dig, "steel").reason is Reason.NOT_IN_GROUND


@pytest.mark.parametrize("option", ["tiles", "shifts"])
@pytest.mark.parametrize("amount", [0, -1, 2**53])
def test_an_absurd_amount_is_refused_with_its_range(game, option, amount):
    refused = refusal(game, digging.dig, **{option: amount})

    assert (refused.reason, refused.subject, refused.have) == (Reason.OUT_OF_RANGE, option, amount)


def test_a_shift_digs_at_once_and_takes_no_game_time(game):
    even_ground(game, 300)

    dug = act(game, digging.dig, shifts=2)

    assert (dug.shifts, game.run.blocks_mined, game.save.tasks.progress) == (2, 6, 200)
    assert (game.save.clock.seconds, hand_work.shifts_left(game)) == (
        0,
        game.rules.shifts.max_saved - 2,
    )


def test_a_shift_is_not_wasted_on_the_last_tile_of_a_queue(game):
    even_ground(game, 100)
    act(game, digging.plan, tiles=1)

    act(game, digging.dig)

    assert game.run.blocks_mined == 10


def test_out_of_shifts_a_dig_still_plans_and_shifts_come_back_up_to_the_most(game):
    game.save.hands.shift_seconds, rules = 0, game.rules.shifts

    dug = act(game, digging.dig)

    assert (dug.shifts, dug.planned > 0) == (0, True)
    away(game, 2 * rules.regain_seconds - 1)
    assert hand_work.shifts_left(game) == 1
    away(game, rules.max_saved * rules.regain_seconds)
    assert hand_work.shifts_left(game) == rules.max_saved


def test_weather_changes_the_work_of_a_shift(game):
    even_ground(game, 100)
    retune(game, weather={hand_work.weather_id(game): {"digging": 1_500}})

    act(game, digging.dig)

    assert game.run.blocks_mined == 15


def test_yields_vary_by_tile_and_keep_to_the_tables_mean(game):
    retune(game, materials={"clay": {"per_tile": 1_500}}, rules={"digging": {"yield_spread": 900}})

    rolls = [mining.roll_yield(game, "clay") for _ in range(1_000)]

    assert abs(sum(rolls) - 1_500) <= 1
    assert rolls[:50] != rolls[50:100]
