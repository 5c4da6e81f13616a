import re
import sqlite3
from contextlib import closing

import discord
import pytest

from db import backups, restoring, servers, uptime
from game.hold import siege
from game.hold.loading import dump_hold
from game.state.hold import GateSide
from game.units import HP

HOUR_MS = 3_600_000


async def hold_of(world, channel=None):
    return (await world.bot.holds.peek((channel or world.channel).guild.id)).hold


async def siege_posts(world, channel=None):
    posts = await world.posts_in(channel or world.channel)
    return [post for post in posts if post.text.startswith("The Hold ·")]


def edits(world):
    return sum(r.method == "PATCH" and "/channels/" in r.path for r in world.env.http_requests)


def falls_at(shown):
    return int(re.search(r"gate falls\*\* \*\*<t:(\d+):R>", shown.text)[1])


@pytest.fixture
async def admin(world):
    admin = world.player("admin", admin=True)
    await admin.command("server", chronicle=world.channel)
    return admin


async def test_the_first_look_starts_a_siege_and_its_gate_falls_when_it_said(world, alice):
    shown = await alice.command("hold")
    assert "hold.png" in shown.files
    assert "**2 watches**" in shown.text

    await world.skip(falls_at(shown) - world.now - 2)
    assert not (await hold_of(world)).fell
    await world.skip(3)
    assert "has fallen" in (await alice.command("hold")).text


async def test_the_first_button_puts_the_fall_off_and_leaves_the_run_as_it_was(world, alice):
    shown, before = await alice.command("hold"), (await alice.game()).save

    after = await alice.press(shown, shown.buttons[0])

    assert falls_at(after) > falls_at(shown)
    assert "**1 watch**" in after.text
    save = (await alice.game()).save
    assert (save.inventory, save.hands, save.maw) == (before.inventory, before.hands, before.maw)


async def test_watches_are_shared_among_servers_and_come_back_two_a_day_up_to_six(world, alice):
    elsewhere = world.other_server()
    there = type(alice)(world, elsewhere.guild.add_member(alice.member.user), elsewhere)
    await alice.command("hold", gate="north")
    await there.command("hold", gate="north")
    await alice.command("newrun", calling="miner")

    refused = await alice.command("hold", gate="north")

    assert refused.private
    assert "no watch left" in refused.text
    assert [(await hold_of(world, c)).watches for c in (world.channel, elsewhere)] == [1, 1]
    await world.skip_days(1)
    assert "**2 watches**" in (await alice.command("hold")).text
    await world.skip_days(4)
    assert "**6 watches**" in (await there.command("hold")).text


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"material": "basalt"}, "yet to dig or make basalt"),
        ({"material": "coal"}, "wardstone"),
        ({"material": "Lure"}, "not your calling's feat"),
        ({"material": "cheese"}, "cheese"),
        ({"gate": "north", "in_dm": True}, "belongs to a server"),
    ],
)
async def test_what_cannot_be_done_is_refused_privately_and_costs_nothing(alice, options, why):
    refused = await alice.command("hold", **options)

    assert refused.private
    assert why in refused.text
    assert "**2 watches**" in (await alice.command("hold")).text


async def test_the_paused_and_the_fallen_stand_watch_and_earn_a_look(world, alice):
    await alice.command("calling", calling="hunter")
    await alice.command("pause")
    assert "Your Lure is ready" in (await alice.command("hold", material="lure")).text
    await alice.command("pause")
    await world.skip_days(7)
    assert (await alice.game()).run.is_dead

    said = [(await alice.command("hold", gate="east")).text for _ in range(3)]

    assert ["watch coat" in text for text in said] == [False, False, True]


async def test_one_post_shows_the_siege_and_anyone_can_press_it(world, admin, alice, bob):
    await alice.command("hold")
    await world.skip(1)
    (post,) = await siege_posts(world)

    answers = [await who.press(post, "Stand watch") for who in (alice, bob, bob)]

    assert all(answer.private and "You raised" in answer.text for answer in answers)
    await world.skip(30)
    assert edits(world) == 0
    await world.skip(30)
    (post,) = await siege_posts(world)
    assert "3 watches by 2 defenders" in post.text
    assert "hold.png" in post.files
    await alice.command("hold")
    await world.skip_hours(12)
    assert edits(world) == 1


async def test_another_members_hold_page_spends_the_pressers_own_watch(world, alice, bob):
    shown = await alice.command("hold")

    assert (await bob.press(shown, shown.buttons[0])).private

    assert [len((await who.export())["watches"]) for who in (alice, bob)] == [0, 1]


@pytest.mark.parametrize("how", ["hidden", "blocked", "private", "erased", "left"])
async def test_a_name_comes_off_the_post_and_the_wall_stays(world, admin, alice, how):
    await alice.command("hold", gate="north")
    await world.skip(1)
    assert "alice" in (await siege_posts(world))[0].text

    if how == "private":
        await alice.command("settings", private=True)
    elif how == "left":
        await world.bot.db.write(*servers.remove_member(alice.id, world.guild.id))
    elif how == "erased":
        await world.bot.turns.erase_player(alice.id)
    else:
        await admin.command("server", **{"hide" if how == "hidden" else "block": alice})
    await world.skip(61)

    (post,) = await siege_posts(world)
    assert "alice" not in post.text
    assert (await hold_of(world)).gates[GateSide.NORTH].wall == {"dirt": 1000 * HP}


async def test_a_blocked_member_stands_no_watch_from_the_post(world, admin, alice):
    await admin.command("hold")
    await admin.command("server", block=alice)
    await world.skip(1)

    assert (await alice.press((await siege_posts(world))[0], "Stand watch")).private

    assert not (await hold_of(world)).watches


async def test_a_post_that_discord_fails_comes_later_and_only_once(world, admin, alice):
    path = f"/channels/{world.channel.id}/messages"
    world.env.inject_error("POST", path, status=503, code=0, times=2)
    await alice.command("hold")

    await world.skip(100)
    assert not await siege_posts(world)
    await world.skip(600)
    assert len(await siege_posts(world)) == 1


async def test_a_deleted_post_comes_back_and_follows_its_channel(world, admin, alice):
    await alice.command("hold")
    await world.skip(1)
    await (await siege_posts(world))[0].message.delete()
    await alice.command("hold", gate="north")
    await world.skip(61)
    assert len(await siege_posts(world)) == 1

    news = world.guild.create_text_channel("news")
    await admin.command("server", chronicle=news)
    await world.skip(61)

    assert len(await siege_posts(world, news)) == 1


async def test_without_attach_files_the_post_is_text_and_the_admin_is_told(world, admin, alice):
    no_files = discord.PermissionOverwrite(attach_files=False)
    plain = world.guild.create_text_channel(
        "plain", overwrites={world.guild.default_role: no_files}
    )
    await world.env.settle()
    await admin.command("server", chronicle=plain)
    await alice.command("hold")
    await world.skip(1)

    (post,) = await siege_posts(world, plain)

    assert not post.files
    assert "gate falls" in post.text
    assert "Attach Files" in (await admin.command("server", named=False)).text


async def test_a_shut_channel_is_tried_once(world, admin, alice):
    path = f"/channels/{world.channel.id}/messages"
    world.env.inject_error("POST", path, status=403, code=50001, times=None)
    before = world.post_count
    await alice.command("hold", gate="north")

    await world.skip_hours(3)

    assert world.post_count == before + 1
    assert (await hold_of(world)).watches == 1


async def test_an_untended_hold_sleeps_with_no_work_until_a_watch(world, admin, alice):
    await alice.command("hold")
    await world.skip_days(8)
    (post,) = await siege_posts(world)
    assert "fell asleep" in post.text
    asleep = await world.rows("SELECT revision, due_at FROM holds")

    await world.skip_days(3)
    assert "The Hold sleeps" in (await alice.command("hold")).text
    assert await world.rows("SELECT revision, due_at FROM holds") == asleep

    await alice.press(post, "Stand watch")
    await world.skip(60)
    assert 60 <= (await hold_of(world)).seconds <= 62
    assert len(await siege_posts(world)) == 2


async def test_a_watch_counts_from_when_it_was_stood_however_late_it_is_taken(world, alice):
    shown = await alice.command("hold")
    for _ in range(2):
        await alice.command("hold", gate=(await hold_of(world)).waves[0].gate.value)
    assert await world.rows("SELECT count(*) FROM watches WHERE siege IS NULL") == [(2,)]
    await world.env.advance_time(falls_at(shown) - world.now + 60)

    await world.restart()
    await world.bot.jobs.run_now()
    await world.bot.jobs.run_now()

    hold = await hold_of(world)
    assert (hold.fell, hold.watches, hold.defenders, hold.raised) == (None, 2, 1, 2000 * HP)


async def test_the_siege_stands_still_through_an_outage(world, alice):
    promised = falls_at(await alice.command("hold"))
    began = world.bot.clock.now() + HOUR_MS
    await world.bot.db.write(uptime.add_outage(uptime.Outage(began, began + 50 * HOUR_MS)))
    await world.env.advance_time(52 * 3600)
    await world.restart()

    assert falls_at(await alice.command("hold")) == promised + 50 * 3600


async def test_a_restore_takes_back_a_watch_and_its_wall_together(world, admin, alice, tmp_path):
    await alice.command("hold", gate="north")
    backups.take(world.settings.database, copy := tmp_path / "copy.db")
    await alice.command("hold", gate="east")
    await world.skip(1)

    await world.bot.close()
    restoring.restore(world.settings.database, copy, world.env.now(), world.settings.daily_tick)
    await world.restart()
    await world.skip(1)

    shown = await alice.command("hold")
    assert "**1 watch**" in shown.text
    assert "North 1,000 HP · East 0 HP" in shown.text


async def test_removing_the_bot_erases_the_hold_and_leaves_players_their_share(world, admin, alice):
    await alice.command("hold", gate="north")

    await world.bot.on_guild_remove(world.guild)
    await world.skip(61)

    holds = world.bot.holds
    assert await holds.peek(world.guild.id) is None
    assert await holds.watches_in_season(alice.id, holds.season()) == 1
    assert [watch["guild_id"] for watch in (await alice.export())["watches"]] == [None]


async def test_a_damaged_hold_keeps_its_tier_and_its_original(world, alice):
    await alice.command("hold")
    with closing(sqlite3.connect(world.settings.database)) as file, file:
        (stored,) = file.execute("SELECT hold FROM holds").fetchone()
        damaged = stored.replace(b'"tier":1,', b'"tier":9,').replace(b'"north":', b'"nor":')
        file.execute("UPDATE holds SET hold = ?", (damaged,))

    assert "Tier 9" in (await alice.command("hold", gate="north")).text
    await world.skip(1)

    assert await world.rows("SELECT set_aside FROM holds") == [(damaged,)]


async def test_holds_are_ranked_in_their_league_and_named_only_by_consent(world, admin, alice):
    elsewhere = world.other_server("*Far* Keep")
    rival = world.player("rival", admin=True, channel=elsewhere)
    for who, spare in ((alice, 2), (rival, 3)):
        await who.command("hold", gate="north")
        await world.skip(1)
        hold = await hold_of(world, who.channel)
        for gate in hold.gates.values():
            gate.wall["steel"] = spare * sum(map(siege.size, hold.waves)) * HP
            hold.raised += gate.wall["steel"]
        stored = "UPDATE holds SET hold = ? WHERE guild_id = ?"
        await world.bot.db.write((stored, (dump_hold(hold), who.channel.guild.id)))
    await world.skip_days(7.1)
    shown = await alice.command("hold")
    assert "Siege 1 was held" in shown.text

    ranking = await alice.press(shown, "Ranking")
    assert re.search(r"1\.\*\* An unnamed Hold.*\n\*\*2\. This server", ranking.text)

    await rival.command("server", named=True)
    ranking = await alice.press(await alice.command("hold"), "Ranking")
    assert r"\*Far\* Keep" in ranking.text
    assert "None has held" in (await alice.choose(ranking, "2 to 4 defenders")).text


class TestAtPaceOneHundred:
    @pytest.fixture
    def settings(self, settings):
        return settings.model_copy(update={"pace": 100})

    async def test_watches_and_waves_come_a_hundred_times_as_fast(self, world, alice):
        await alice.command("hold", gate="north")
        shown = await alice.command("hold", gate="north")
        assert "**0 watches**" in shown.text

        await world.skip(24 * 36)

        assert "**2 watches**" in (shown := await alice.command("hold")).text
        assert "at the wall" in shown.text


async def test_a_restore_from_before_a_sieges_post_edits_that_post(world, alice, tmp_path):
    await world.bot.db.write(servers.set_channel(world.guild.id, world.channel.id, 2**62))
    await world.bot.holds.peek_or_create(world.guild.id)
    backups.take(world.settings.database, copy := tmp_path / "copy.db")
    await alice.command("hold", gate="north")
    await world.skip(3600)
    assert "North 1,000 HP" in (await siege_posts(world))[0].text

    await world.bot.close()
    restoring.restore(world.settings.database, copy, world.env.now(), world.settings.daily_tick)
    await world.restart()
    await world.skip(61)

    (post,) = await siege_posts(world)
    assert "North 0 HP" in post.text


async def test_erasing_oneself_is_no_supply_of_watches(world, alice):
    for gate in "north", "east":
        await alice.command("hold", gate=gate)
    await alice.press(await alice.command("data forget"), "Erase everything")

    assert (await alice.command("hold", gate="north")).private
    assert "**0 watches**" in (await alice.command("hold")).text
    await world.skip_hours(12)
    assert "**1 watch**" in (await alice.command("hold")).text

    await alice.press(await alice.command("data forget"), "Erase everything")
    await world.skip_days(5)
    assert "**2 watches**" in (await alice.command("hold")).text


async def test_the_panel_tells_of_full_watches_only_in_a_server(world, alice):
    await alice.command("status")
    await world.skip_days(2)
    await alice.command("calling", calling="miner")
    await alice.command("status")

    assert "The Hold" not in (await alice.command("status", in_dm=True)).buttons
    panel = await alice.command("status")
    assert "All 6 of your watches" in panel.text
    hold = await alice.press(panel, "The Hold")
    await alice.press(hold, hold.buttons[0])
    assert "The Hold" not in (await alice.command("status")).buttons
