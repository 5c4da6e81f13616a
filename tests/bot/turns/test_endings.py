"""What a turn leaves behind, and what it carries over, where a run or a generation ends."""

import pytest

from bot.turns.turn import Actor
from db.boards import Board
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.new_run import reset_for_new_run
from game.state.events import EventKind
from tests.support.probe import seconds_left

HOUR = 3600


@pytest.fixture
def world(probed):
    return probed


def anew(world):
    return lambda game: reset_for_new_run(game, world.bot.turns.new_seeds(), "miner")


async def best(world, board):
    return [row.value for row in (await world.bot.servers.members.board(None, board)).rows]


async def test_an_heir_starts_now_however_long_the_grave_has_waited(world, alice):
    await world.begin(alice, hours_to_live=1)
    await world.env.advance_time(50 * HOUR)
    heir = await world.turn(alice, continue_as_relative)
    await world.env.advance_time(60)

    assert heir.unix(heir.game.save.clock.seconds) == heir.now
    assert (await alice.game()).save.clock.seconds == heir.game.save.clock.seconds + 60


async def test_a_new_run_is_not_held_for_the_last_ones_sake(world, alice):
    await world.begin(alice)
    await world.bot.db.write(("UPDATE runs SET carry = ?", (-5 * HOUR * 1000,)))
    new = await world.turn(alice, anew(world))

    assert seconds_left(new) == new.game.save.forecast.death_at


async def test_the_days_since_the_last_look_count_for_a_run_that_is_abandoned(world, alice):
    await world.begin(alice)
    await world.env.advance_time(25 * HOUR)
    await world.turn(alice, anew(world))

    assert await best(world, Board.DAYS) == [4]


async def test_a_new_run_is_ranked_under_its_challenge_even_where_it_equals_the_last(world, alice):
    await world.begin(alice)
    seeds = world.bot.turns.new_seeds()
    await world.turn(alice, lambda game: reset_for_new_run(game, seeds, "miner", ["two_fronts"]))

    assert (await world.bot.servers.members.board(None, Board.SOULS, "two_fronts")).rows


async def test_a_milestone_passed_in_an_absence_is_one_deed(world, alice):
    def all_but_fifty(game):
        game.save.village.population = game.save.village.peak = 49

    await world.begin(alice)
    await world.turn(alice, all_but_fifty)
    await world.env.advance_time(7 * HOUR)
    turn = await world.turn(alice, lambda game: None)

    assert [event.kind for event in turn.game.events].count(EventKind.MILESTONE) == 1
    assert await world.rows("SELECT detail FROM deeds WHERE kind = 'souls'") == [("50",)]


async def test_a_turn_with_no_discord_behind_it_keeps_the_players_public_name(world, alice):
    await alice.command("settings", named=True)
    await world.bot.turns.take(Actor(alice.id), lambda game: None, show_news=False)

    assert await world.rows("SELECT public_name FROM players") == [("alice",)]
