"""The winner's role, through the real process."""

import re
import time
from urllib.parse import parse_qs, urlsplit

from bot import months
from db import boards, servers
from db.boards import Best, Contest
from db.database import open_database
from loopback.guild import BOT, MANAGE_ROLES
from tests.support import games
from tests.support.planting import planted

BAN_MEMBERS = 1 << 2


async def test_the_role_follows_the_winner_and_the_admin_hears_what_is_missing(
    loopback, launch, settings
):
    guild, now = loopback.guild("village"), int(time.time() * 1000)
    admin = loopback.user("admin", guild, admin=True)
    alice, bob = loopback.user("alice", guild), loopback.user("bob", guild)
    own, prize = loopback.role(guild, "Mawbound", 2), loopback.role(guild, "Champion", 3)
    own.holders.add(int(BOT["id"]))
    season = months.season_at(now // 1000)
    async with open_database(settings.database) as db:
        for user, won in (alice, months.before(season)), (bob, season):
            best = Best(1, Contest.SEASON, str(won), 90, 0, "run", "Sigrun", 1)
            await db.write(
                *planted(user.id, games.started(), now),
                *servers.member_seen(user.id, guild.id, user.name, now),
                boards.raise_best(user.id, now, best),
            )
    bot = await launch(clock=True, daily_tick="00:00")
    await loopback.until(lambda: "The daily tick" in bot.log, 20)

    moderator = loopback.role(guild, "Moderator", 1, BAN_MEMBERS)
    assert "no prize may" in (await admin.command("server", role=moderator)).text

    page = await admin.command("server", role=prize)
    link = parse_qs(urlsplit(re.search(r"\((https://\S+)\)", page.text)[1]).query)
    assert int(link["permissions"][0]) & MANAGE_ROLES
    own.permissions = MANAGE_ROLES
    loopback.role_changed(guild, own)
    page = await admin.click(page, "Check again")
    assert "drag the bot's role above" in page.text
    assert not loopback.errors

    own.position = 4
    loopback.role_changed(guild, own)
    loopback.inject("add_guild_member_role", status=403, code=50013)
    page = await admin.click(page, "Check again")
    assert "tried again each day" in page.text
    page = await admin.click(page, "Check again")
    assert (prize.holders, "winner has it" in page.text) == ({alice.id}, True)

    loopback.advance(months.end_of(season).timestamp() - loopback.clock.now() + 60)
    await loopback.until(lambda: prize.holders == {bob.id}, 20)
    await admin.click(await admin.command("server", role=prize), "Give no role")
    assert not prize.holders
