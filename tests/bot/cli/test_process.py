"""The real `mawbound run`, on the loopback stand-in for Discord."""

import asyncio
import re
import time
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bot.members import CHECK_SECONDS
from db.database import open_database
from loopback.standin import TOKEN


async def test_a_wrong_token_is_explained_without_a_traceback(loopback, launch):
    loopback.inject("get_my_user", status=401)

    with pytest.raises(RuntimeError, match="exit code 1") as raised:
        await launch()

    assert "Discord refused the token" in str(raised.value)
    assert "Traceback" not in str(raised.value)
    assert TOKEN not in str(raised.value)


async def test_a_second_process_is_turned_away_before_it_reaches_discord(
    loopback, launch, settings
):
    async with open_database(settings.database):
        with pytest.raises(RuntimeError, match="exit code 1") as raised:
            await launch()

    assert "Another Mawbound process" in str(raised.value)
    assert "Traceback" not in str(raised.value)
    assert not loopback.syncs


async def test_the_bot_rides_out_a_clock_set_back_and_stops_cleanly(loopback, launch):
    alice = loopback.user("alice", loopback.guild("village"))
    bot = await launch(clock=True, pace=100_000)
    link = parse_qs(urlsplit(re.search(r"https://discord.com/oauth2\S+", bot.log)[0]).query)
    needed = discord.Permissions(
        view_channel=True, send_messages=True, embed_links=True, attach_files=True
    )
    assert link["permissions"] == [str(needed.value)]

    await alice.command("calling", calling="miner")
    loopback.advance(-3 * 3600)
    await loopback.until(lambda: any(dm.attachments for dm in alice.dms), 30)

    loopback.inject("create_interaction_response", delay=0.5)
    under_way = asyncio.create_task(alice.command("carryon"))
    await loopback.until(lambda: not loopback.faults["create_interaction_response"])
    stopping = time.monotonic()
    assert await bot.stop() == 0
    assert time.monotonic() - stopping < 5
    assert not (await under_way).ephemeral
    assert "did not arrive" not in bot.log
    assert TOKEN not in bot.log


async def test_a_global_rate_limit_during_a_member_check_silences_no_later_post(loopback, launch):
    guild = loopback.guild("village")
    alice, admin = loopback.user("alice", guild), loopback.user("admin", guild, admin=True)
    await launch(clock=True)
    await alice.command("dig")
    loopback.advance(2 * 86_400)
    loopback.inject("get_guild_member", status=429, retry_after=CHECK_SECONDS + 0.2, is_global=True)

    assert "alice" in (await admin.command("top", board="tiles")).text

    posted = await admin.click(await admin.command("server"), "Post the chronicle here")
    assert "A test post went to" in posted.text
