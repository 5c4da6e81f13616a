"""The winner's role, through the real process."""

import re
import time
from urllib.parse import parse_qs, urlsplit

from bot import months
from db import boards, seasons, servers
from db.boards import Best, Contest
from db.database import open_database
from loopback.guild import BOT, MANAGE_ROLES, MEMBER_PERMISSIONS, VIEW_CHANNEL
from tests.support import games
from tests.support.storage import store_game_statements

NOT_HARMLESS = {
    "Ban Members": 1 << 2,
    "Mention Everyone": 1 << 17,
    "Mute Members": 1 << 22,
    "Deafen Members": 1 << 23,
    "Move Members": 1 << 24,
    "Manage Nicknames": 1 << 27,
    "Manage Events": 1 << 33,
    "a special permission": 1 << 62,  # One that Discord has yet to invent.
}
MANAGE_MESSAGES = 1 << 13


async def test_the_role_follows_the_winner_and_the_admin_hears_what_is_missing(
    loopback, launch, settings
):
    guild, now = loopback.guild("village", ("general", "staff")), int(time.time() * 1000)
    admin = loopback.user("admin", guild, admin=True)
    alice, bob = loopback.user("alice", guild), loopback.user("bob", guild)
    own, prize = loopback.role(guild, "Mawbound", 2), loopback.role(guild, "Champion", 3)
    prize.permissions = MEMBER_PERMISSIONS
    own.holders.add(int(BOT["id"]))
    season = months.season_at(now // 1000)
    async with open_database(settings.database) as db:
        for user, won in (alice, months.before(season)), (bob, season):
            best = Best(1, Contest.SEASON, str(won), 90, 0, "run", "Sigrun", 1)
            await db.write(
                *store_game_statements(user.id, games.started(), now),
                *servers.record_member(user.id, guild.id, user.name, now),
                *seasons.enter(user.id, guild.id, won),
                boards.record_best(user.id, now, best),
            )
    bot = await launch(clock=True, daily_tick="00:00", flood_burst=100)
    await loopback.until(lambda: "The daily tick" in bot.log, 20)

    await only_a_harmless_role_can_be_named(loopback, guild, admin)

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
    assert "**Champion. Last season's winner has it.**" in page.text

    loopback.advance(months.end_of(season).timestamp() - loopback.clock.now() + 60)
    await loopback.until(lambda: "closes in a few minutes" in bot.log, 20)
    loopback.advance(600)
    await loopback.until(lambda: prize.holders == {bob.id}, 20)

    # The role is moved out of the bot's reach, and another is named.
    prize.position, other = 5, loopback.role(guild, "Victor", 1)
    loopback.role_changed(guild, prize)
    page = await admin.command("server", role=other)
    assert prize.holders == other.holders == {bob.id}
    assert "An earlier winner still has the role Champion. In Server Settings" in page.text

    # By the next day it is back within reach, and somebody has taken the new one off the winner.
    prize.position = 3
    loopback.role_changed(guild, prize)
    other.holders.clear()
    loopback.advance(86_400)
    await loopback.until(lambda: (prize.holders, other.holders) == (set(), {bob.id}), 20)

    # A prize that gains a power is taken back, and is given again once it has lost it.
    for permissions, holders in (NOT_HARMLESS["Mute Members"], set()), (0, {bob.id}):
        other.permissions = permissions
        loopback.role_changed(guild, other)
        page = await admin.click(page, "Check again")
        assert other.holders == holders
        assert ("has Mute Members" in page.text) == bool(permissions)

    # The role would show who a private winner is.
    for private, holders in (True, set()), (False, {bob.id}):
        await bob.command("settings", private=private)
        page = await admin.command("server", role=other)
        assert other.holders == holders

    await admin.click(page, "Give no role")
    assert not other.holders


async def only_a_harmless_role_can_be_named(loopback, guild, admin):
    async def refusal(role):
        text = (await admin.command("server", role=role)).text
        return re.search("That role has (.+), which no prize may. Nothing was changed", text)[1]

    for name, bit in NOT_HARMLESS.items():
        assert await refusal(loopback.role(guild, "Moderator", 1, bit)) == name

    (general, staff), role = guild.channels, loopback.role(guild, "Helper")
    loopback.overwrite(staff, guild.id, deny=VIEW_CHANNEL)
    loopback.overwrite(staff, role.id, allow=VIEW_CHANNEL)
    assert await refusal(role) == f"View Channel in <#{staff.id}>"
    loopback.overwrite(general, role.id, allow=VIEW_CHANNEL | MANAGE_MESSAGES)
    assert await refusal(role) == f"Manage Messages in <#{general.id}>"
