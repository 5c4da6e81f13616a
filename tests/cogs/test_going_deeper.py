"""At the bottom of the soil, which is as far as bare hands can dig."""

import pytest

from game.grid import STRATUM_ROWS
from game.systems.mine import digging
from game.systems.works import crafts
from game.units import HOUR
from tests.support import games

LAST_ROW_OF_SOIL = STRATUM_ROWS - 1


@pytest.fixture
def game():
    game = games.started(calling="miner")
    while game.run.depth_reached < LAST_ROW_OF_SOIL:
        games.act(game, digging.dig)
        games.away(game, 4 * HOUR)
    games.stock(game, stone=60, dirt=0)
    return game


async def test_work_orders_the_pick_and_the_queue_then_goes_down_by_itself(world, alice, game):
    await alice.plant(game)

    panel = await alice.command("status")
    assert "order a stone pick" in panel.text
    await alice.press(panel, "Work")
    await world.skip_hours(3)

    assert (await alice.game()).run.depth_reached > LAST_ROW_OF_SOIL


def test_a_new_pick_keeps_the_length_of_the_queue_and_the_tile_that_is_begun(game):
    games.away(game, 1)
    games.act(game, digging.trim_queue, len(game.save.tasks.tiles) - 5)
    head, progress = game.save.tasks.positions[0], game.save.tasks.progress
    order = games.act(game, crafts.craft, "stone_pick")

    games.away(game, order.seconds)

    tasks = game.save.tasks
    assert (len(tasks.tiles), tasks.positions[0]) == (5, head)
    assert tasks.progress == progress + order.seconds
    games.away(game, 3 * HOUR)
    assert game.run.depth_reached > LAST_ROW_OF_SOIL


def test_a_new_pick_leaves_a_queue_that_is_digging_for_a_material(game):
    games.act(game, digging.plan, "clay")
    planned = [*game.save.tasks.positions]

    games.away(game, games.act(game, crafts.craft, "stone_pick").seconds)

    assert game.save.tasks.positions == planned


def test_the_queue_turns_down_at_the_same_moment_however_often_the_player_looks(game):
    games.act(game, crafts.craft, "stone_pick")
    sleeper = games.clone(game)

    games.away(sleeper, 700)
    for _ in range(100):
        games.away(game, 7)

    assert game.save == sleeper.save
