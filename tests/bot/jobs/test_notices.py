import sqlite3
from contextlib import closing

import pytest

from db import players
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.manager import GameManager, pause_game
from game.lifecycle.new_run import reset_for_new_run
from game.state.run import Cause
from game.systems.digger.death import on_player_died
from game.systems.digger.gathering import gather
from game.systems.mine.digging import dig, plan
from tests.support import games
from tests.support.probe import seconds_left

HOUR = 3600
WARNED, TOLD = ("warning", "sent"), ("death", "sent")


@pytest.fixture
def world(probed):
    return probed


def fail_dms(world, status, times, code=0):
    world.env.inject_error("POST", "/channels/*/messages", status=status, code=code, times=times)


async def test_the_warning_and_the_death_come_on_the_second_and_then_silence(world, alice):
    await world.begin(alice, hours_to_live=20)

    for seconds, dms in (8 * HOUR - 1, 0), (1, 1), (12 * HOUR - 1, 1), (1, 2), (100 * HOUR, 2):
        await world.skip(seconds)
        assert len(await alice.dms()) == dms
    assert await world.notices(alice) == [WARNED, TOLD]


async def test_a_death_beyond_the_forecast_is_still_warned_of_in_time(world, alice):
    def wall_up(game):
        game.save.maw.fronts[0].walk_seconds += 100 * HOUR
        game.save.survival.water.stored = game.save.survival.food.stored = 10**15

    await world.restart(games.tuned(rules={"time": {"forecast_days": 16, "near_days": 8}}))
    await world.begin(alice)
    assert (await world.turn(alice, wall_up)).game.save.forecast.death_at is None

    await world.skip_days(15)

    (warned_at,), (fell_at,) = await world.rows("SELECT at FROM notices ORDER BY id")
    assert fell_at - warned_at == 12 * HOUR * 1000


async def test_a_player_who_saw_the_danger_is_not_warned(world, alice):
    await world.begin(alice, hours_to_live=11)
    await world.skip_hours(11)
    assert await world.notices(alice) == [TOLD]


async def test_a_visit_that_takes_the_warnings_place_tells_the_danger_on_any_screen(
    world, alice, bob
):
    await world.begin(alice, hours_to_live=20)
    assert "Left alone" not in (await alice.command("settings")).text

    in_peril = [await alice.command("settings", warning_hours=24)]
    in_peril += [await alice.command(name) for name in ("inventory", "profile", "status")]

    assert [shown.text.count("Left alone") for shown in in_peril] == [1] * 4
    assert "Left alone" not in (await bob.command("profile", player=alice)).text


async def test_whoever_left_with_more_than_the_lead_is_warned_again(world, alice):
    def buy_hours(game):
        game.save.maw.fronts[0].walk_seconds += 4 * HOUR

    await world.begin(alice, hours_to_live=13)
    await world.skip_hours(1)
    turn = await world.turn(alice, buy_hours)
    assert 12 * HOUR < seconds_left(turn) < 24 * HOUR

    await world.skip_days(2)

    assert await world.notices(alice) == [WARNED, WARNED, TOLD]


async def test_someone_who_tries_one_command_and_leaves_gets_no_dm(world, alice):
    await world.turn(alice, dig)
    await world.skip_days(10)
    assert await world.notices(alice) == []


async def test_muted_notices_are_kept_for_the_journal_and_not_sent(world, alice):
    await world.begin(alice, hours_to_live=13, warning_dm=False, death_dm=False)
    await world.skip_hours(13)

    assert await alice.dms() == []
    assert await world.notices(alice) == [("warning", "muted"), ("death", "muted")]


@pytest.mark.parametrize("kind", ["queue_empty", "shifts_full", "digest"])
async def test_an_optional_notice_comes_once_and_only_when_asked_for(world, alice, bob, kind):
    await world.begin(alice, **{f"{kind}_dm": True})
    await world.begin(bob)
    for player in alice, bob:
        await world.turn(player, lambda game: (gather(game, shifts=1), plan(game, tiles=5)))

    await world.skip_hours(20)
    await world.bot.db.write(("UPDATE ticks SET finished_at = NULL, last_user_id = 0", ()))
    await world.bot.jobs.run_now()

    assert (await world.notices(alice), await world.notices(bob)) == ([(kind, "sent")], [])


async def test_a_restart_a_second_before_a_death_gives_one_dm(world, alice):
    await world.begin(alice, hours_to_live=1)
    await world.skip(HOUR - 1)

    await world.restart()
    await world.env.advance_time(60)
    await world.bot.jobs.run_now()
    await world.restart()
    await world.bot.jobs.run_now()

    assert len(await alice.dms()) == 1


async def test_closed_dms_hold_up_nobody_are_tried_once_and_are_reported(world, alice, bob):
    carol = world.player("carol")
    alice.close_dms()
    for player in alice, bob, carol:
        await world.begin(player, hours_to_live=13)

    await world.skip_days(2)

    assert [len(await player.dms()) for player in (alice, bob, carol)] == [0, 2, 2]
    assert world.post_count == 1 + 2 + 2
    assert (await world.turn(alice)).news.undelivered == ["death", "warning"]
    assert (await world.turn(alice)).news.undelivered == []
    assert await world.rows("SELECT 1 FROM players WHERE dms_closed") == []


async def test_a_failed_dm_is_retried_soon_then_ever_more_slowly_across_restarts(world, alice):
    await world.begin(alice, hours_to_live=1)
    fail_dms(world, 503, times=8)

    await world.skip(HOUR + 5)
    assert world.post_count == 2
    await world.restart()
    await world.skip(60)
    assert world.post_count == 6
    await world.skip(HOUR)
    assert await world.notices(alice) == [TOLD]


@pytest.mark.parametrize(
    ("status", "code"),
    [(403, 40003), (403, 0), (404, 10003)],
    ids=["too fast", "a proxy", "channel gone"],
)
async def test_a_refusal_that_passes_is_not_taken_for_closed_dms(world, alice, status, code):
    await world.begin(alice, hours_to_live=1)
    fail_dms(world, status, times=1, code=code)

    await world.skip(HOUR + 5)

    assert await world.notices(alice) == [TOLD]
    assert await world.rows("SELECT dms_closed FROM players") == [(False,)]


@pytest.mark.parametrize("code", [50007, 50033], ids=["closed", "deleted account"])
async def test_a_dm_that_cannot_even_be_opened_is_tried_once(world, alice, code):
    await world.begin(alice, hours_to_live=1)
    world.env.inject_error("POST", "/users/@me/channels", status=400, code=code)

    await world.skip_hours(2)

    assert await world.notices(alice) == [("death", "undelivered")]


async def test_a_dm_channel_of_an_earlier_application_is_replaced(world, alice):
    await world.begin(alice, hours_to_live=1)
    await world.bot.db.write(players.set_dm_channel(alice.id, 1234))
    world.env.inject_error("POST", "/channels/1234/messages", status=403, code=50001, times=None)

    await world.skip(HOUR + 5)

    assert len(await alice.dms()) == 1


async def test_a_warning_that_is_no_longer_true_is_not_sent(world, alice):
    await world.begin(alice, hours_to_live=13)
    fail_dms(world, 503, times=1)
    await world.skip_hours(1)

    await world.turn(alice, pause_game)
    await world.skip(10)

    assert await world.notices(alice) == [("warning", "overtaken")]


async def test_a_waiting_warning_is_not_sent_once_the_danger_is_put_off(world, alice):
    def buy_hours(game):
        game.save.maw.fronts[0].walk_seconds += 4 * HOUR

    await world.begin(alice, hours_to_live=13)
    fail_dms(world, 503, times=1)
    await world.skip_hours(1)

    await world.turn(alice, buy_hours)
    await world.skip(10)

    assert await world.notices(alice) == [("warning", "overtaken")]


async def test_a_death_dm_outlives_the_carry_on_and_tells_of_the_one_who_fell(world, alice):
    fallen = (await world.begin(alice, hours_to_live=1)).game.run.villager_name
    await world.env.advance_time(2 * HOUR)

    heir = (await world.turn(alice, continue_as_relative)).game.run.villager_name
    await world.bot.jobs.run_now()

    [dm] = await alice.dms()
    assert dm.text.startswith(f"{fallen} has ")
    assert f"**{heir}**, {fallen}'s" in dm.text


async def test_one_run_that_cannot_be_opened_stops_no_other(world, alice, bob, errors):
    for player in alice, bob:
        await world.begin(player, hours_to_live=1)
    await world.bot.jobs.run_now()
    overflow = "UPDATE runs SET revision = 9223372036854775807 WHERE user_id = ?"
    await world.bot.db.write(("DROP TRIGGER runs_keep_their_order", ()), (overflow, (alice.id,)))

    await world.skip_hours(1.5)

    assert await world.notices(bob) == [TOLD]
    assert str(alice.id) in errors.pop().getMessage()


@pytest.mark.parametrize("code", [40004, 20026])
async def test_a_refusal_of_all_sending_is_logged_and_tried_again_soon(world, alice, code, caplog):
    await world.begin(alice, hours_to_live=1)
    fail_dms(world, 403, times=9, code=code)
    await world.skip(HOUR + 300)
    assert await world.notices(alice) == [("death", "pending")]

    await world.skip(60)
    assert await world.notices(alice) == [TOLD]
    assert str(code) in caplog.text


async def test_the_outbox_backs_off_as_a_whole(world):
    for number in range(8):
        await world.begin(world.player(f"player{number}"), hours_to_live=1)
    fail_dms(world, 403, times=None, code=40004)
    await world.skip(HOUR + 60)

    assert world.post_count == len([0, 2, 6, 14, 30])


async def test_channels_are_opened_ahead_and_a_refusal_to_open_holds_up_no_other_dm(world, alice):
    def openings():
        return sum(request.path == "/users/@me/channels" for request in world.env.http_requests)

    await world.begin(alice, hours_to_live=1)
    await world.bot.jobs.run_now()
    assert openings() == 1
    world.env.inject_error("POST", "/users/@me/channels", status=400, code=40003, times=None)
    await world.skip(HOUR - 30)
    for number in range(8):
        await world.begin(world.player(f"player{number}"), hours_to_live=1 / 360)
    await world.skip(60)

    assert await world.notices(alice) == [TOLD]
    assert openings() - 1 <= len([0, 2, 6, 14, 30]) + 1


async def test_a_warning_and_a_death_can_be_read_with_embeds_off(world, alice):
    name = (await world.begin(alice, hours_to_live=13)).game.run.villager_name
    await world.skip_hours(14)
    warning, death = [dm.message.content for dm in await alice.dms()]

    assert warning.startswith(f"{name} is in danger. Left alone")
    assert death.startswith(f"{name} has fallen.")


async def test_a_peril_shown_in_a_reply_that_was_lost_is_still_warned_of(world, alice):
    def dawdle(game):
        GameManager(game).catch_up(2 * HOUR)

    await world.begin(alice, hours_to_live=13)
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    with pytest.raises(AssertionError, match="did not answer"):
        await world.turn(alice, dawdle)
    await world.skip(5)

    assert await world.notices(alice) == [WARNED]


async def test_a_new_run_is_warned_whatever_the_last_one_was_told(world, alice):
    await world.begin(alice, hours_to_live=13)
    await world.skip_hours(2)
    await alice.edit(lambda game: reset_for_new_run(game, world.bot.turns.new_seeds(), "miner"))
    await world.skip_days(7)

    assert await world.notices(alice) == [WARNED, WARNED, TOLD]


@pytest.mark.parametrize("successor", ["heir", "new run"])
async def test_an_earlier_diggers_notice_never_reaches_the_next(world, alice, successor):
    def next_digger(game):
        on_player_died(game, Cause.STARVATION_AWAY)
        if successor == "heir":
            continue_as_relative(game)
        else:
            reset_for_new_run(game, world.bot.turns.new_seeds(), "miner")

    await world.begin(alice, digest_dm=True)
    await world.bot.turns.run_job_turn(alice.id, tick=1)
    await world.turn(alice, next_digger)
    await world.bot.jobs.run_now()

    assert (await world.notices(alice))[0] == ("digest", "overtaken")


async def test_a_run_that_failed_is_tried_again_after_an_hour(world, alice, errors):
    await world.begin(alice, hours_to_live=1)
    await world.bot.jobs.run_now()
    jam = "CREATE TRIGGER jam BEFORE UPDATE ON runs BEGIN SELECT RAISE(ABORT, 'jammed'); END"
    await world.bot.db.write((jam, ()))
    await world.skip(HOUR)
    assert str(alice.id) in errors.pop().getMessage()
    await world.bot.db.write(("DROP TRIGGER jam", ()))

    await world.skip(HOUR - 1)
    assert await world.notices(alice) == []
    await world.skip(1)
    assert await world.notices(alice) == [TOLD]


async def test_a_zeroed_page_among_the_runs_holds_up_no_other_dm(world, errors, monkeypatch):
    players = [world.player(f"player{number}") for number in range(6)]
    for player in players:
        await world.begin(player, hours_to_live=1)
    await world.bot.jobs.run_now()
    await world.bot.close()
    with closing(sqlite3.connect(world.settings.database)) as db:
        sql = "SELECT pageno, pgsize FROM dbstat WHERE name = 'runs' AND pagetype = 'leaf'"
        page, size = db.execute(sql).fetchone()
    with world.settings.database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    monkeypatch.setattr("db.database.CHECKED_UP_TO_BYTES", 0)
    await world.restart()
    await world.skip(HOUR + 5)

    told = [len(await player.dms()) for player in players]
    assert (told[0], told[-1]) == (0, 1)
    assert len(errors) == told.count(0)
    assert "mawbound restore" in errors[0].getMessage()
    errors.clear()


async def test_a_dm_that_never_gets_through_is_given_up_and_reported(world, alice, monkeypatch):
    monkeypatch.setattr("bot.jobs.outbox.MAX_ATTEMPTS", 3)
    await world.begin(alice, hours_to_live=1)
    fail_dms(world, 503, times=None)
    await world.skip(HOUR + 60)

    assert world.post_count == 3
    assert (await world.turn(alice)).news.undelivered == ["death"]


async def test_a_dm_that_is_still_waiting_is_not_sent_once_dms_are_turned_off(world, alice):
    await world.begin(alice, hours_to_live=1)
    fail_dms(world, 503, times=1)
    await world.skip(HOUR)
    await alice.edit(lambda game: game.profile.settings.dms.update(death=False))
    await world.skip(60)

    assert await world.notices(alice) == [("death", "muted")]
