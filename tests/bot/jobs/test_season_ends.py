"""Who wins a season: whoever led among those who played there, and is still there."""

import sqlite3
import time
from contextlib import closing
from datetime import timedelta

import pytest

from bot import members, months
from bot.clock import DAY_MS
from db import attendance, backups, boards, file, servers
from db.boards import Best, Contest
from db.database import open_database
from game.systems.digger import looks
from tests.support import games
from tests.support.season_play import give_omen_scores, to_the_months_end
from tests.support.storage import store_game_statements
from tests.support.world import Player

WINNERS = "SELECT guild_id, user_id FROM winners ORDER BY guild_id"


def joined(player, channel):
    return Player(player.world, channel.guild.add_member(player.member.user), channel)


async def winners(world):
    return await world.rows(WINNERS)


async def the_tick_of_the_first(world):
    await world.skip_hours(5 - world.env.now().hour)


async def restart_at_pace(world, pace):
    world.settings = world.settings.model_copy(update={"pace": pace})
    await world.restart()


async def test_someone_who_joins_after_the_months_end_does_not_win_it(world, alice):
    elsewhere = world.other_server()
    stranger = world.player("stranger", channel=elsewhere)
    await give_omen_scores(alice, 40)
    await give_omen_scores(stranger, 90)
    await to_the_months_end(world, 3)

    await joined(stranger, world.channel).command("status")
    await the_tick_of_the_first(world)

    assert await winners(world) == [(world.guild.id, alice.id), (elsewhere.guild.id, stranger.id)]
    last_season = await alice.press(await alice.command("top"), "Last season")
    assert "You are **first** of 1" in last_season.text


async def test_a_member_is_in_a_servers_season_from_their_first_play_there_that_month(
    world, alice, bob
):
    await give_omen_scores(bob, 10)
    await to_the_months_end(world, 5)
    await give_omen_scores(alice, 40)
    await joined(bob, world.other_server()).command("status")
    await give_omen_scores(bob, 90, plays_here=False)
    assert "(bob)" not in (await alice.command("top")).text

    await bob.command("status")

    assert "`1` **90 points**" in (await alice.command("top")).text
    played = [row["season"] for row in (await bob.export())["seasons_played"]]
    assert sorted(played) == [202601, 202602, 202602]


async def test_in_two_hundred_servers_no_leader_who_has_left_is_crowned(world, alice, bob):
    await give_omen_scores(alice, 40)
    await give_omen_scores(bob, 90)
    guilds, now = [world.env.create_guild(f"{n}") for n in range(200)], world.bot.clock.now()
    for guild in guilds:
        guild.add_member(alice.member.user)
    await world.bot.db.write(
        *(
            statement
            for guild in guilds
            for player in (alice, bob)
            for statement in (
                *servers.record_member(player.id, guild.id, "name", now),
                *attendance.play_writes(player.id, guild.id, now // DAY_MS, is_new=True),
            )
        )
    )
    await to_the_months_end(world, 5)

    await world.bot.jobs.run_now()

    assert await winners(world) == [(world.guild.id, bob.id), *((g.id, alice.id) for g in guilds)]


async def test_a_winner_who_cannot_be_checked_waits_a_day_and_holds_up_no_other_server(
    world, alice
):
    far = world.player("far", channel=world.other_server())
    await world.player("admin", admin=True).command("server", chronicle=world.channel)
    await give_omen_scores(alice, 40)
    await give_omen_scores(far, 40)
    await to_the_months_end(world, 3)
    path = f"/guilds/{world.guild.id}/members/{alice.id}"
    world.env.inject_error("GET", path, status=503, code=0)

    await the_tick_of_the_first(world)
    assert [user_id for _, user_id in await winners(world)] == [far.id]

    await world.skip_days(3)
    assert [user_id for _, user_id in await winners(world)] == [alice.id, far.id]
    posts = await world.posts_in(world.channel)
    assert sum("January 2026 went to **alice**" in post.text for post in posts) == 1


@pytest.mark.parametrize("hour", [-1, 2], ids=["in its last hour", "at 02:00 on the 1st"])
async def test_a_season_is_judged_at_the_pace_that_it_was_played_at(world, alice, hour):
    await give_omen_scores(alice, 40)
    await to_the_months_end(world, hour)

    await restart_at_pace(world, 5)
    await world.skip_hours(6)

    assert await winners(world) == [(world.guild.id, alice.id)]


async def test_of_two_paces_the_one_at_the_months_end_decides(world, alice, bob):
    for player in alice, world.player("cleo"):
        await give_omen_scores(player, 90)
    await restart_at_pace(world, 2)
    await bob.command("status")
    await give_omen_scores(bob, 40)
    await to_the_months_end(world, 2)

    await restart_at_pace(world, 1)
    await the_tick_of_the_first(world)

    assert await winners(world) == [(world.guild.id, bob.id)]
    last_season = (await alice.press(await alice.command("top"), "Last season")).text
    assert "`1` **40 points**" in last_season
    assert "Only runs at a pace of 2× played for the prize." in last_season


async def test_a_winner_whom_a_wrong_clock_named_early_gives_up_the_laurel(world, alice, bob):
    await give_omen_scores(alice, 40)
    await world.env.advance_time(20 * 86_400)
    clock, true_time = world.bot.clock, world.bot.clock._source
    clock._source = lambda: true_time() + timedelta(days=15)
    await world.bot.jobs.run_now()
    await alice.edit(lambda game: game.run.cosmetics_loadout.update({laurel_slot(game): "laurel"}))
    clock._source = true_time

    assert "No season has been won" in (await bob.press(await bob.command("top"), "Winners")).text
    await give_omen_scores(bob, 70)
    for days in 1, 11:
        await world.env.advance_time(days * 86_400)
        clock._now += days * 86_400  # It runs on by the monotonic clock, which simcord leaves.
        await world.bot.jobs.run_now()

    assert await winners(world) == [(world.guild.id, bob.id)]
    assert [looks.is_unlocked(await p.game(), "laurel") for p in (alice, bob)] == [False, True]
    assert "laurel" not in (await alice.game()).run.cosmetics_loadout.values()
    assert "laurel" not in (await alice.command("status")).text


def laurel_slot(game):
    return game.content.looks["laurel"].slot.value


@pytest.mark.parametrize("pace_now", [1, 5], ids=["at the same pace", "after a change of pace"])
async def test_a_season_left_open_by_schema_15_finds_its_winner(world, alice, bob, pace_now):
    """Alice played in January and again on the 1st. The higher scores are of those who did not."""
    newcomer, january, february = world.player("newcomer"), 20_454, 20_485  # Days since 1970.
    await to_the_months_end(world, 3)
    await world.bot.close()
    database, guild_id = world.settings.database, world.guild.id
    database.unlink()
    with closing(sqlite3.connect(database)) as db:
        db.executescript("".join(script.read_text("utf-8") for script in file.MIGRATIONS[:15]))
        db.executescript(f"PRAGMA application_id = {file.APPLICATION_ID}; PRAGMA user_version = 15")
        db.execute("INSERT INTO closed_seasons VALUES (202512)")
        db.execute("INSERT INTO last_pace VALUES (1, ?)", (pace_now,))
        for player, points, first, last in [
            (alice, 40, january + 9, february),
            (bob, 80, january - 20, january - 1),
            (newcomer, 90, february, february),
        ]:
            for sql, values in store_game_statements(
                player.id, games.first_game(), world.now * 1000
            ):
                if "INTO runs" in sql:
                    db.execute(sql, values)
            member = "members (user_id, guild_id, name, checked_at, first_day, last_day)"
            row = player.id, guild_id, first, last
            db.execute(f"INSERT INTO {member} VALUES (?, ?, 'name', 0, ?, ?)", row)
            for scope in 0, guild_id:
                best = "?, ?, 1, 'season', '202601', ?, 0, 0, 'run', 'Sigrun', 1"
                db.execute(f"INSERT INTO bests VALUES ({best})", (player.id, scope, points))
        db.commit()

    await restart_at_pace(world, pace_now)
    await the_tick_of_the_first(world)

    assert await winners(world) == [(guild_id, alice.id)]
    everywhere = "SELECT value FROM bests WHERE scope = 0 AND board = 'season' ORDER BY 1"
    assert await world.rows(everywhere) == [(40,), (80,), (90,)]


async def test_a_brief_jump_of_the_clock_crowns_nobody_and_the_checks_keep_to_their_rate(
    loopback, launch, settings
):
    guilds, now = [loopback.guild(f"{n}") for n in range(2)], int(time.time() * 1000)
    stays, leaver = loopback.user("stays"), loopback.user("leaver")
    season = months.season_at(now // 1000)
    async with open_database(settings.database) as db:
        for user, points in (stays, 40), (leaver, 90):
            await db.write(*store_game_statements(user.id, games.first_game(), now))
            for guild in guilds:
                stays.join(guild)
                await db.write(
                    *servers.record_member(user.id, guild.id, user.name, now),
                    *attendance.play_writes(user.id, guild.id, now // DAY_MS, is_new=True),
                )
            best = Best(1, Contest.SEASON, str(season), points, 0, "run", "Sigrun", 1)
            await db.write(boards.record_best(user.id, now, best))
    bot = await launch(clock=True, daily_tick="00:00")

    async def ticks(count):
        await loopback.until(lambda: bot.log.count("is done") >= count, 20)

    def stored(sql):
        with closing(sqlite3.connect(f"{settings.database.as_uri()}?mode=ro", uri=True)) as db:
            return db.execute(sql).fetchall()

    def copies():
        return len([*backups.folder(settings.database).glob("*.db")])

    await ticks(1)
    jump = months.end_of(season).timestamp() - loopback.clock.now() + 86_400 + 60
    loopback.advance(jump)
    await loopback.until(lambda: "closes in a few minutes" in bot.log and copies() == 2, 20)
    loopback.advance(-jump)
    await ticks(2)
    assert stored(WINNERS) == []

    loopback.advance(jump + 86_400)
    await loopback.until(lambda: stored(WINNERS) == [(g.id, stays.id) for g in guilds], 20)
    checks = [at for at, operation in loopback.requests if operation == "get_guild_member"]
    assert len(checks) == 4
    assert checks[-1] - checks[0] > 0.9 * 3 / members.WINNER_CHECKS_PER_SECOND
