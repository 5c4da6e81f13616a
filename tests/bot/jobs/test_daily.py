import json
from datetime import timedelta

import pytest

from db import backups
from db.boards import Board
from db.compression import unpack
from db.errors import Problem
from tests.support.probe import plain

HOUR = 3600


@pytest.fixture
def world(probed):
    return probed


async def stored_seconds(world):
    rows = await world.rows("SELECT save FROM runs ORDER BY user_id")
    return [json.loads(unpack(save))["clock"]["seconds"] for (save,) in rows]


async def chronicles(world):
    return (await world.posts_in(world.channel))[1:]


@pytest.fixture
async def chronicled(world):
    await world.bot.jobs.run_now()
    assert await world.bot.servers.set_chronicle(world.guild.id, world.channel.id, plain("test"))


async def test_the_tick_brings_living_runs_and_the_boards_up_to_date(world, alice):
    start = await world.begin(alice)
    await world.skip_hours(28)

    [row] = (await world.bot.servers.members.board(world.guild.id, Board.DAYS)).rows
    assert await stored_seconds(world) == [start.game.save.clock.seconds + 28 * HOUR]
    assert row.value == (await alice.game()).run.days_survived


async def test_a_missed_tick_runs_late_and_once(world):
    await world.bot.jobs.run_now()
    await world.env.advance_time(75 * HOUR)

    for _ in range(2):
        await world.restart()
        await world.bot.jobs.run_now()

    assert await world.rows("SELECT date FROM ticks") == [("2025-12-31",), ("2026-01-03",)]
    assert len(list(backups.folder(world.settings.database).iterdir())) == 2


async def test_a_tick_that_was_cut_off_resumes_where_it_stopped(world, alice, bob):
    for player in alice, bob:
        await world.begin(player)
    before = await stored_seconds(world)
    await world.env.advance_time(5 * HOUR)
    cut_off = "INSERT INTO ticks VALUES ('2026-01-01', ?, ?, NULL)"
    await world.bot.db.write((cut_off, (world.bot.clock.now(), alice.id)))

    await world.bot.jobs.run_now()

    assert await stored_seconds(world) == [before[0], before[1] + 5 * HOUR]


async def test_a_tick_cut_off_before_it_stored_its_place_sends_no_second_digest(world, alice):
    await world.begin(alice, digest_dm=True)
    await world.bot.jobs.run_now()
    await world.bot.db.write(("UPDATE ticks SET last_user_id = 0, finished_at = NULL", ()))

    await world.bot.jobs.run_now()

    assert await world.notices(alice) == [("digest", "sent")]


async def test_fourteen_daily_backups_are_kept(world):
    await world.skip_days(16)
    assert len(list(backups.folder(world.settings.database).iterdir())) == 14


async def test_expired_backups_make_room_even_when_no_new_one_can_be_taken(world):
    await world.bot.jobs.run_now()
    folder = backups.folder(world.settings.database)
    await world.skip_days(13)
    oldest, *later = sorted(folder.iterdir())
    blocked = folder / "2026-01-14T040000-daily.db.partial"
    blocked.mkdir()

    with pytest.raises(Problem, match="Cannot write"):
        await world.skip_hours(5)

    assert set(folder.iterdir()) == {*later, blocked}
    assert not oldest.exists()


async def test_the_chronicle_is_one_post_a_day_and_none_without_news(world, alice, chronicled):
    digger = (await world.begin(alice, hours_to_live=1)).game.run.villager_name

    await world.skip_days(3)

    [post] = await chronicles(world)
    assert digger in post.text


async def test_a_hidden_player_is_left_out_of_the_chronicle(world, alice, chronicled):
    await world.begin(alice, hours_to_live=1)
    await world.bot.servers.set_hidden(world.guild.id, alice.id, hidden=True)

    await world.skip_days(1)

    assert await chronicles(world) == []


async def test_a_chronicle_that_fails_is_posted_later_and_the_backup_is_taken(
    world, alice, chronicled
):
    await world.begin(alice, hours_to_live=1, death_dm=False)
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=503, code=0)

    await world.skip_hours(5)

    assert len(list(backups.folder(world.settings.database).iterdir())) == 2
    assert len(await chronicles(world)) == 1


@pytest.mark.parametrize(
    ("status", "code"), [(403, 50013), (400, 50083)], ids=["forbidden", "archived thread"]
)
async def test_a_shut_channel_is_tried_once(world, alice, chronicled, status, code):
    await world.begin(alice, death_dm=False, warning_dm=False)
    path = f"/channels/{world.channel.id}/messages"
    world.env.inject_error("POST", path, status=status, code=code, times=None)

    await world.skip_days(3)

    assert world.post_count == 1 + 1 + (code == 50013)  # That may be about the picture alone.
    assert (await world.bot.servers.settings(world.guild.id)).channel_lost
    assert not await world.bot.servers.set_chronicle(world.guild.id, world.channel.id, plain("?"))


async def test_a_leaver_drops_off_the_servers_board_with_one_check_a_day(world, alice, bob):
    async def board(guild_id):
        return {
            row.user_id
            for row in (await world.bot.servers.members.board(guild_id, Board.SOULS)).rows
        }

    for player in alice, bob:
        await world.turn(player)
    world.guild.remove_member(bob.member)
    await world.skip_hours(25)

    assert await board(world.guild.id) == await board(world.guild.id) == {alice.id}
    assert await board(None) == {alice.id, bob.id}
    assert sum("/members/" in request.path for request in world.env.http_requests) == 2


@pytest.mark.parametrize("code", [40004, 20026])
async def test_a_refusal_that_passes_does_not_shut_the_chronicle(world, alice, chronicled, code):
    await world.begin(alice, hours_to_live=1, death_dm=False)
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=403, code=code)
    await world.skip_hours(5)

    assert len(await chronicles(world)) == 1


async def test_a_date_that_a_wrong_clock_reached_early_has_its_tick_when_it_comes(world, alice):
    await world.begin(alice, digest_dm=True)
    await world.bot.jobs.run_now()
    clock, true_time = world.bot.clock, world.bot.clock._source
    clock._source = lambda: true_time() + timedelta(days=1, hours=5)
    await world.bot.jobs.run_now()
    clock._source = true_time
    await world.skip_hours(5)
    digests, copies = await world.notices(alice), {*backups.folder(world.bot.db.path).iterdir()}

    await world.env.advance_time(24 * HOUR)
    clock._now += 29 * HOUR  # It runs on by the monotonic clock, which simcord does not move.
    for _ in range(2):
        await world.bot.jobs.run_now()

    assert len(await world.notices(alice)) == len(digests) + 1
    [new] = {*backups.folder(world.bot.db.path).iterdir()} - copies
    assert new.name.startswith("2026-01-02")


async def test_the_tick_finishes_an_erasure_that_a_kill_cut_short(world):
    await world.bot.db.write(("INSERT INTO rebuild_owed (id) VALUES (1)", ()))
    await world.restart()

    await world.skip_days(1)

    assert not await world.rows("SELECT 1 FROM rebuild_owed")
