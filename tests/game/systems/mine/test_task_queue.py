from dataclasses import asdict

import pytest

from game.grid import SHAFT_X, WIDTH
from game.refusals import Reason
from game.systems.mine import digging, picks
from game.systems.mine.task_queue import TaskQueue
from tests.support.games import act, away, refusal, reloaded, retune, sink_shaft


@pytest.fixture
def queue(game):
    """Dirt, clay and stone, at 100, 200 and 300 seconds a tile, straight down."""
    tiles = {"dirt": 100, "clay": 200, "stone": 300}
    retune(
        game,
        materials={key: {"dig_seconds": n, "per_tile": 2_000} for key, n in tiles.items()},
        rules={"digging": {"yield_spread": 0, "sight": 2}},
        picks={"stone_pick": {"speed": 2_000, "durability": 2}},
    )
    sink_shaft(game, 0)
    queue = TaskQueue(game)
    for y, tile in enumerate(tiles, 1):
        queue.add_task(y * WIDTH + SHAFT_X, tile)
    return queue


def test_the_head_of_the_queue_is_the_first_task_added(queue):
    assert asdict(queue.get_current_task()) == {
        "type": "dig",
        "position": (SHAFT_X, 1),
        "material_id": "dirt",
        "tool_id": "hands",
        "progress": 0,
        "duration": 100,
    }


def test_completing_pops_the_head_and_cancelling_takes_out_any_task(game, queue):
    queue.cancel_task_at(1)
    assert game.save.tasks.tiles == ["dirt", "stone"]
    queue.complete_current_task()
    assert queue.get_current_task().position == (SHAFT_X, 3)


def test_a_cleared_queue_has_no_task_and_no_progress(game, queue):
    away(game, 30)
    assert queue.has_tasks()

    queue.clear()

    assert not queue.has_tasks()
    assert (queue.get_current_task(), game.save.tasks.progress) == (None, 0)


def test_finished_tasks_are_credited_and_a_part_done_one_keeps_its_progress(game, queue):
    summary = away(game, 100 + 150)

    assert summary.resources_gained == game.save.inventory == {"dirt": 2}
    assert queue.get_current_task().progress == 150
    assert away(game, 49).resources_gained == {}
    assert away(game, 1).resources_gained == {"clay": 2}


def test_the_queue_survives_a_restart_and_shares_nothing_with_its_copy(game, queue):
    away(game, 130)
    copy = TaskQueue(reloaded(game))

    assert copy.listing() == queue.listing()
    queue.clear()
    assert len(copy) == 2


def test_a_hidden_tile_gives_away_neither_its_material_nor_its_duration(queue):
    shown = [(task.material_id, task.duration) for task in queue.listing()]

    assert shown == [("dirt", 100), ("clay", 200), (None, None)]


def test_digging_counts_tiles_and_the_deepest_one(game, queue):
    queue.add_task(3 * WIDTH + SHAFT_X + 1, "dirt")
    queue.add_task(4 * WIDTH + SHAFT_X + 1, "dirt")
    queue.add_task(1 * WIDTH + SHAFT_X - 1, "dirt")

    away(game, 10_000)

    run = game.run
    assert (run.blocks_mined, run.depth_reached, run.depth_reached_x) == (1 + 6, 4, SHAFT_X + 1)


def test_when_a_pick_breaks_the_queue_goes_on_with_the_best_one_left(game, queue):
    picks.add(game, "stone_pick", 1)

    away(game, 50 + 100 + 299)

    assert (game.save.picks, queue.get_current_task().progress) == ({}, 299)


def test_a_discovery_is_credited_once_and_counted_by_kind(game, queue):
    retune(game, discoveries={"lost_purse": {"gives": {"gold": 4}}})
    game.save.tasks.tiles[:2] = ["lost_purse", "lost_purse"]

    summary = away(game, 10_000)
    away(game, 10_000)

    run = game.run
    assert summary.discoveries == {"lost_purse": 2}
    assert (run.discoveries_found, run.discovery_types_found) == (2, {"lost_purse": True})
    assert run.gold_collected == game.save.inventory["gold"] == 8


def test_trimming_drops_tiles_from_the_end(game, queue):
    assert act(game, digging.trim_queue, 2) == 2
    assert game.save.tasks.tiles == ["dirt"]
    assert act(game, digging.trim_queue) == 1
    assert refusal(game, digging.trim_queue).reason is Reason.QUEUE_EMPTY


def test_new_tasks_get_none_of_the_hours_that_passed_with_an_empty_queue(game):
    away(game, 8 * 3_600)

    act(game, digging.plan)

    assert (game.run.blocks_mined, game.save.tasks.progress) == (0, 0)
