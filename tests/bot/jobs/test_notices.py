import pytest

from db import players
from db.notices import NoticeKind
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.pausing import pause_game
from game.systems.digger.gathering import gather
from game.systems.mine.digging import dig, plan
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
    assert world.posts == 1 + 2 + 2
    assert (await world.turn(alice)).news.undelivered == [NoticeKind.DEATH, NoticeKind.WARNING]
    assert (await world.turn(alice)).news.undelivered == []
    assert await world.rows("SELECT 1 FROM players WHERE dms_closed") == []


async def test_a_failed_dm_is_retried_soon_then_ever_more_slowly_across_restarts(world, alice):
    await world.begin(alice, hours_to_live=1)
    fail_dms(world, 503, times=8)

    await world.skip(HOUR + 5)
    assert world.posts == 2
    await world.restart()
    await world.skip(60)
    assert world.posts == 6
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


async def test_a_death_dm_outlives_the_carry_on_and_tells_of_the_one_who_fell(world, alice):
    fallen = (await world.begin(alice, hours_to_live=1)).game.run.villager_name
    await world.env.advance_time(2 * HOUR)

    heir = (await world.turn(alice, continue_as_relative)).game.run.villager_name
    await world.bot.jobs.run_now()

    [dm] = await alice.dms()
    assert fallen in dm.text
    assert heir not in dm.text


async def test_one_run_that_cannot_be_opened_stops_no_other(world, alice, bob, errors):
    for player in alice, bob:
        await world.begin(player, hours_to_live=1)
    await world.bot.jobs.run_now()
    overflow = "UPDATE runs SET revision = 9223372036854775807 WHERE user_id = ?"
    await world.bot.db.write(("DROP TRIGGER runs_keep_their_order", ()), (overflow, (alice.id,)))

    await world.skip_hours(1.5)

    assert await world.notices(bob) == [TOLD]
    assert str(alice.id) in errors.pop().getMessage()
