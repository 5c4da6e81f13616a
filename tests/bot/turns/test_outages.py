import pytest

from bot.turns.grace import grace_of
from bot.turns.turn import Actor
from db import notices, uptime
from game.lifecycle import hollow
from game.lifecycle.manager import pause_game, resume_game
from game.state.digger import Expedition
from tests.support.probe import seconds_left
from tests.support.storage import edit_saves

HOUR = 3600


@pytest.fixture
def world(probed):
    return probed


def grace(player):
    """In hours."""
    return grace_of(player.id) // 1000 / HOUR


def hours_left(turn):
    return seconds_left(turn) / HOUR


async def go_down(world, hours):
    """Stop the bot for that long, and bring it back as `mawbound run` would."""
    await world.bot.heartbeat.beat()
    await world.env.advance_time(hours * HOUR)
    await world.restart()
    world.bot.heartbeat.live = True


async def test_three_days_down_leave_the_grace_and_a_warning(world, alice):
    await world.begin(alice, hours_to_live=20)

    await go_down(world, 72)
    back = await world.turn(alice, tell=False)
    assert hours_left(back) == grace(alice)
    world.bot.heartbeat.live = False
    await world.skip(seconds_left(back) - 12 * HOUR)
    await world.restart()

    turn = await world.turn(alice)
    assert await world.notices(alice) == [("warning", "sent")]
    assert hours_left(turn) == 12
    assert turn.summary.elapsed_seconds == 8 * HOUR
    assert turn.news.outage_seconds == round((72 - 20 + grace(alice)) * HOUR)
    assert (await world.turn(alice)).news.outage_seconds == 0


async def test_a_command_that_beats_the_first_round_of_jobs_does_not_kill(world, alice):
    await world.begin(alice, hours_to_live=1)
    await go_down(world, 72)
    assert hours_left(await world.turn(alice)) == 1


async def test_an_outage_longer_than_the_forecast_can_see_does_not_kill(world, alice):
    def stock_up(game):
        game.save.maw.fronts[0].walk_seconds += 100 * HOUR

    await world.begin(alice)
    await world.turn(alice, stock_up)
    await go_down(world, 365 * 24)
    assert hours_left(await world.turn(alice)) == grace(alice)


async def test_an_outage_counts_in_full_for_a_digger_with_time_to_spare(world, alice):
    await world.begin(alice, hours_to_live=30)
    await go_down(world, 10)

    turn = await world.turn(alice)

    assert (hours_left(turn), turn.news.outage_seconds) == (20, 0)


async def test_a_short_restart_is_no_outage(world, alice):
    await world.begin(alice, hours_to_live=1)
    await go_down(world, 5 / 60)
    assert (await world.turn(alice)).summary.elapsed_seconds == 300


async def harsher_update(world):
    """Under the new rules the Maw is at the gate, and bites a thousand times as hard."""
    harsher = """json_set(json, '$.rules_version', 'older',
        '$.maw.bite', json ->> '$.maw.bite' * 1000, '$.maw.fronts[0].walk_seconds', 0)"""
    edit_saves(world.settings.database, harsher)


@pytest.mark.parametrize(("before", "after"), [(40, None), (5, 3)])
async def test_an_update_leaves_the_grace_or_what_was_promised(world, alice, before, after):
    after = after or grace(alice)
    await world.begin(alice, hours_to_live=before)
    await harsher_update(world)
    await world.env.advance_time(2 * HOUR)

    turn = await world.turn(alice)

    assert turn.news.update_seconds
    assert hours_left(turn) == after
    await world.skip(round(after * HOUR) - 1)
    assert not (await alice.game()).run.is_dead
    await world.skip(1)
    assert ("death", "sent") in await world.notices(alice)


async def test_an_update_during_a_pause_does_not_kill_on_resuming(world, alice):
    await world.begin(alice, hours_to_live=40)
    await world.turn(alice, pause_game)
    await harsher_update(world)
    await world.skip_days(3)

    assert hours_left(await world.turn(alice, resume_game)) == grace(alice)


async def test_short_gaps_between_processes_add_up_to_an_outage(world, alice):
    await world.begin(alice, hours_to_live=0.25)
    for _ in range(10):
        await go_down(world, 120 / HOUR)
        await world.bot.heartbeat.beat()
        await world.bot.jobs.run_now()
        await world.env.advance_time(2)

    assert seconds_left(await world.turn(alice)) >= (15 - 2 * 2) * 60 - 10 * 2


async def test_short_gaps_an_hour_apart_are_no_outage(world, alice):
    await world.begin(alice, hours_to_live=5)
    for _ in range(3):
        await go_down(world, 4 / 60)
        for _ in range(16):  # A step of the clock under five minutes is none either.
            await world.bot.heartbeat.beat()
            await world.env.advance_time(4 * 60)

    assert seconds_left(await world.turn(alice)) == 5 * HOUR - 3 * 17 * 4 * 60


@pytest.mark.parametrize("hours_to_live", [40, 20])
async def test_an_update_does_not_kill_a_digger_on_coming_home_from_the_hollow(
    world, alice, hours_to_live
):
    def four_chambers_down(game):
        pause_game(game)
        game.save.hollow.expedition = Expedition(chambers=4)

    await world.begin(alice, hours_to_live=hours_to_live)
    away = hollow.seconds_owed((await world.turn(alice, four_chambers_down)).game)
    await harsher_update(world)
    home = await world.bot.turns.take(Actor(alice.id), hollow.resolve_expedition)

    assert hours_left(home) == pytest.approx(min(hours_to_live - away / HOUR, grace(alice)))


async def test_the_journal_keeps_to_the_calendar_after_a_start_a_year_ahead(world, alice):
    db, now, year = world.bot.db, world.now * 1000, 365 * 24 * HOUR * 1000
    await world.turn(alice)

    # Before the jump, while the system's clock is a year ahead, and once it is put right.
    for at, lead in (now, 0), (now + 1000 + year, 0), (now + 2000 + year, year):
        notice = notices.Notice(alice.id, "digest", at, "run", 1, "Eir", 1, None)
        await db.write(uptime.store_heartbeat(at, lead), *notices.add(notice))

    dates = [notice.unix for notice in await notices.of_player(db, alice.id)]
    assert dates == [world.now + 2, world.now + 1, world.now]
