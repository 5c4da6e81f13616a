"""The real `mawbound run`, while Discord, the network or the host's clock misbehave."""

import asyncio
import json
import os
import signal
import time

import pytest

from db.database import open_database
from loopback import NoReply
from tests.support import games
from tests.support.storage import store_game_statements


@pytest.fixture
def alice(loopback):
    return loopback.user("alice", loopback.guild("village"))


async def exported(player):
    (file,) = (await player.command("data export")).attachments
    return json.loads(file.data)


async def test_an_action_that_cannot_be_answered_is_not_applied_whatever_the_clock_says(
    loopback, launch, tmp_path
):
    """One stall each for a host that is right, ten minutes behind, and ten minutes ahead."""
    guild = loopback.guild("village")
    bot = await launch()
    sent = []
    players = [loopback.user(name, guild) for name in ("right", "behind", "ahead")]
    for player in players:
        await player.command("calling", calling="miner")

    os.kill(bot.pid, signal.SIGSTOP)
    for player, step in zip(players, (0, 600, -1200), strict=True):
        loopback.advance(step)
        sent.append(asyncio.create_task(player.command("pause")))
        await asyncio.sleep(0)
    failed = await asyncio.gather(*sent, return_exceptions=True)
    await asyncio.sleep(0.1)
    os.kill(bot.pid, signal.SIGCONT)

    assert [type(each) for each in failed] == [NoReply] * 3
    for player, step in zip(players, (0, 1200, -600), strict=True):
        loopback.advance(step)
        assert "Paused" in (await player.command("pause")).text


async def test_a_command_replayed_after_a_late_resume_is_not_applied(loopback, launch, alice):
    await launch()
    await alice.command("calling", calling="miner")

    async with loopback.gateway.down():
        with pytest.raises(NoReply):
            await alice.command("pause")
    await loopback.until(lambda: ("create_interaction_response", 10062) in loopback.errors)

    assert "Paused" in (await alice.command("pause")).text


async def test_nobody_falls_while_no_answer_gets_through(loopback, launch, alice):
    bot = await launch(clock=True, pace=10)
    await alice.command("calling", calling="miner")
    death_at = (await exported(alice))["forecast"]["death_at"]

    loopback.failing = 503
    await loopback.until(lambda: loopback.advance(0.5) or "Discord does not answer" in bot.log)
    loopback.advance(death_at - loopback.clock.now() + 600)
    with pytest.raises(NoReply):
        await asyncio.wait_for(alice.command("gather"), 4)
    loopback.failing = None

    export = await exported(alice)
    assert not export["run"]["is_dead"]
    assert export["hands"]["live_seconds"] == 0


async def test_a_first_second_of_play_survives_a_month_down(loopback, launch, alice):
    bot = await launch(clock=True)
    await alice.command("calling", calling="miner")
    await bot.kill()
    loopback.advance(30 * 86_400)
    await launch(clock=True)

    assert not (await exported(alice))["run"]["is_dead"]


async def test_a_stop_just_as_the_gateway_drops_is_clean_and_quick(loopback, launch):
    bot = await launch()
    async with loopback.gateway.down():
        await loopback.until(lambda: loopback.gateway.knocks)
        stopping = time.monotonic()
        assert await bot.stop() == 0

    assert time.monotonic() - stopping < 4
    assert "Traceback" not in bot.log


async def test_a_clock_that_jumps_a_year_costs_no_pause_and_no_memory(loopback, launch, alice):
    bot = await launch(clock=True)
    await alice.command("calling", calling="miner")
    before = bot.rss
    loopback.advance(365 * 86_400)
    await loopback.until(lambda: "Out of reach" in bot.log)

    assert "Left alone" in (await alice.command("status")).text
    assert bot.rss < before * 1.3


@pytest.mark.parametrize(
    ("code", "advice"), [(4011, "too many servers"), (4004, "Discord refused the token")]
)
async def test_a_gateway_that_turns_the_bot_away_is_explained(loopback, launch, code, advice):
    bot = await launch()
    for drops in range(5):  # A socket cut while the bot writes loses its code, and it resumes.
        await loopback.gateway.drop(code)
        await loopback.until(
            lambda drops=drops: bot.returncode is not None or loopback.gateway.resumes > drops, 15
        )

    assert bot.returncode == 1
    assert advice in bot.log
    assert "Traceback" not in bot.log


async def test_a_token_that_is_reset_while_the_gateway_stays_up_is_explained(
    loopback, launch, alice
):
    bot = await launch(clock=True)
    await alice.command("calling", calling="miner")
    loopback.inject("get_my_oauth2_application", status=401)
    loopback.advance(31)
    await loopback.until(lambda: bot.returncode is not None, 10)

    assert bot.returncode == 1
    assert "Discord refused the token" in bot.log
    assert "Traceback" not in bot.log


async def test_build_it_pressed_twice_at_once_builds_one_lodge(loopback, launch, alice, settings):
    game = games.started(calling="miner")
    game.save.inventory.update(dict.fromkeys(game.content.materials, 2000))
    async with open_database(settings.database) as db:
        await db.write(*store_game_statements(alice.id, game, int(time.time() * 1000)))
    await launch()
    page = await alice.choose(await alice.command("build"), 'OpenBuilding["hunting_lodge"]')

    both = await asyncio.gather(alice.click(page, "Build it"), alice.click(page, "Build it"))

    assert sorted("That choice has passed" in reply.text for reply in both) == [False, True]
    assert (await exported(alice))["machines"]["hunting_lodge"]["count"] == 1


async def test_a_sync_refused_for_an_entry_point_is_explained(loopback, launch):
    loopback.inject("bulk_set_application_commands", status=400, code=50240)
    with pytest.raises(RuntimeError, match=r"(?s)exit code 1.*entry point"):
        await launch()


async def test_where_uploads_are_limited_a_screen_comes_without_its_picture(
    loopback, launch, alice
):
    await launch()
    loopback.inject("create_interaction_response", status=403, code=400001)
    panel = await alice.command("status")
    loopback.inject("create_interaction_response", status=403, code=400001)
    download = await alice.command("data export")

    assert "Step 1" in panel.text
    assert not panel.attachments
    assert "allows no files" in download.text
