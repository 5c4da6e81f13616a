"""One start with the date a year out, which is then put right."""

from datetime import timedelta

import pytest

from db import backups, restoring, uptime
from tests.support.season_play import give_omen_scores, to_the_months_end

DAY = 86_400
WINNERS = "SELECT season, user_id, points FROM winners"


async def a_start_at(world, days):
    clock, true_time = world.bot.clock, world.bot.clock._source
    clock._source = lambda: true_time() + timedelta(days=days)
    await world.bot.jobs.run_now()
    clock._source = true_time


async def a_day_later(world):
    await world.env.advance_time(DAY)
    world.bot.clock._now += DAY  # It runs on by the monotonic clock, which simcord does not move.
    await world.bot.jobs.run_now()


async def chronicles(world):
    return len(await world.posts_in(world.channel)) - 1


@pytest.fixture
async def chronicled(world):
    await world.bot.jobs.run_now()
    await world.player("admin", admin=True).command("server", chronicle=world.channel)


async def test_the_chronicle_goes_on_the_next_day(world, alice, chronicled):
    await a_start_at(world, 365)
    await a_day_later(world)
    await alice.command("calling", calling="miner")

    await a_day_later(world)

    assert await chronicles(world) == 1


async def test_the_season_goes_on_and_its_true_winner_is_named(world, alice, bob):
    await give_omen_scores(alice, 40)
    await world.bot.jobs.run_now()
    await a_start_at(world, 365)

    await give_omen_scores(bob, 70)
    assert "bob" in (await alice.command("top")).text
    await a_day_later(world)
    await to_the_months_end(world)
    await a_day_later(world)

    assert await world.rows(WINNERS) == [(202601, bob.id, 70)]


async def test_a_date_in_the_past_costs_no_winner(world, alice):
    await give_omen_scores(alice, 40)
    await to_the_months_end(world)
    await a_day_later(world)

    await a_start_at(world, -365)
    await a_day_later(world)

    assert await world.rows(WINNERS) == [(202601, alice.id, 40)]


async def test_a_restore_by_a_clock_that_is_behind_repeats_no_chronicle(world, alice, chronicled):
    await alice.command("calling", calling="miner")
    await world.env.advance_time(DAY)
    await world.bot.db.write(uptime.store_heartbeat(world.bot.clock.now(), 0))
    await world.bot.jobs.run_now()
    await world.bot.close()

    database, behind = world.settings.database, world.env.now() - timedelta(days=3)
    daily = max(backups.folder(database).iterdir())
    restoring.restore(database, daily, behind, world.settings.daily_tick)
    await world.restart()
    await world.bot.jobs.run_now()

    assert await chronicles(world) == 1
