"""Live posts in servers' channels, when Discord or an admin gets in their way."""

import asyncio
from contextlib import suppress
from types import SimpleNamespace

from bot.clock import Clock
from bot.jobs import posts as queue
from db import backups, posts, prizes, restoring, servers
from db.database import open_database
from game.units import HOUR
from loopback.guild import EMBED_LINKS
from tests.support.probe import plain

SIEGE = "The Hold · Siege 1"


def posted(channel):
    """What the bot sent there unprompted, after the test post."""
    return [message for message in channel.history.values() if not message.origin][1:]


def is_closed(message):
    is_bare = not (message.embeds or message.buttons or message.files)
    return is_bare and message.content.startswith("This post was closed.")


def edits(discord):
    return sum(operation == "update_message" for _, operation in discord.requests)


async def soon(discord, probe, after=61):
    """Move the clock past a post's minute of rest, and again if an edit under way began another."""
    for _ in range(3):
        discord.advance(after)
        with suppress(TimeoutError):
            return await discord.until(probe, 5)
    raise TimeoutError("the post never came")


async def test_the_real_process_keeps_its_posts_true_whatever_befalls_a_channel(loopback, launch):
    """One process serves every case, since a start takes longer than all of them."""
    guilds = [loopback.guild(f"village {n}", ("general", "other")) for n in range(9)]
    admins = [loopback.user(f"admin{n}", guild, admin=True) for n, guild in enumerate(guilds)]
    await launch(clock=True)
    for admin in admins:
        await admin.command("server", chronicle=admin.channel)
        await admin.command("hold")
    await loopback.until(lambda: all(posted(admin.channel) for admin in admins), 10)

    await sleeping_channels_hold_up_no_other(loopback, admins)
    await an_archived_thread_is_reopened(loopback, admins[-1])
    await the_lack_of_embed_links_is_told(loopback, admins[-1])
    await a_post_that_is_left_behind_is_closed(loopback, admins[-1])


async def sleeping_channels_hold_up_no_other(loopback, admins):
    *limited, free = admins
    for admin in limited:
        loopback.inject("update_message", status=429, code=20028, retry_after=1163)
        await admin.command("hold", gate="north")
    await soon(loopback, lambda: edits(loopback) == 8)

    await free.command("hold", gate="north")
    await soon(loopback, lambda: free.name in posted(free.channel)[0].text)
    assert edits(loopback) == 9, "a limited channel was asked again before its time"

    await soon(
        loopback, lambda: all(a.name in posted(a.channel)[0].text for a in limited), after=1163
    )


async def an_archived_thread_is_reopened(loopback, admin):
    thread = admin.channel
    thread.is_archived = True
    await admin.command("hold", gate="south")
    await soon(loopback, lambda: is_closed(posted(thread)[0]))

    _, new = posted(thread)
    assert new.text.startswith(SIEGE)
    assert "Stopped" not in (await admin.command("server")).text


async def the_lack_of_embed_links_is_told(loopback, admin):
    channel, guild = admin.channel, admin.channel.guild
    loopback.overwrite(channel, guild.id, deny=EMBED_LINKS)
    assert "the bot needs Embed Links" in (await admin.command("server")).text
    assert "was refused" in (await admin.command("server", chronicle=channel)).text

    await admin.command("server", hide=admin)
    await soon(loopback, lambda: "lacked Embed Links" in posted(channel)[-1].text)

    loopback.overwrite(channel, guild.id)
    await soon(loopback, lambda: posted(channel)[-1].text.startswith(SIEGE), after=601)


async def a_post_that_is_left_behind_is_closed(loopback, admin):
    old, new = admin.channel.guild.channels
    page = await admin.command("server", chronicle=new)
    await loopback.until(lambda: all(map(is_closed, posted(old))) and posted(new), 10)
    assert posted(new)[0].text.startswith(SIEGE)

    new.is_archived = True
    await admin.click(page, "Stop the chronicle")
    await loopback.until(lambda: is_closed(posted(new)[0]), 10)


async def test_stopping_the_chronicle_takes_the_name_and_the_button_off_a_bell(world, alice):
    admin = world.player("admin", admin=True)
    await admin.command("server", chronicle=world.channel)
    await alice.command("calling", calling="miner")
    await alice.command("settings", bell=True)
    turn = await world.bot.turns.peek(alice.id)
    await world.skip(turn.unix(turn.game.save.forecast.death_at) - 11 * HOUR - world.now)
    (bell,) = [post for post in await world.posts_in(world.channel) if "is ringing" in post.text]
    assert "alice" in bell.text

    await admin.press(await admin.command("server"), "Stop the chronicle")
    await world.skip(1)

    (closed,) = [p for p in await world.posts_in(world.channel) if p.message.id == bell.message.id]
    assert closed.text.startswith("This post was closed.")
    assert (closed.embeds, closed.buttons, closed.files) == ([], [], {})
    assert await posts.next_due_at(world.bot.db) is None


async def test_a_restore_loses_track_of_no_live_post_and_no_prize_role(world, alice, tmp_path):
    admin, guild_id, settings = world.player("admin", admin=True), world.guild.id, world.settings
    await world.bot.db.write(*prizes.set_role(guild_id, None))
    backups.take(settings.database, tmp_path / "copy.db")  # The server has no chronicle yet.
    await admin.command("server", chronicle=world.channel)
    await alice.command("hold")
    await world.skip(1)
    await world.bot.db.write(prizes.set_held(guild_id, (alice.id, 500), is_given=True))

    await world.bot.close()
    restoring.restore(settings.database, tmp_path / "copy.db", world.env.now(), settings.daily_tick)
    await world.restart()

    assert await prizes.former_holders(world.bot.db, guild_id) == [(alice.id, 500)]
    await world.skip(1)
    assert (await world.posts_in(world.channel))[-1].text.startswith("This post was closed.")


async def test_what_befalls_a_send_after_the_channel_has_moved_stays_in_the_old_one(tmp_path):
    async with open_database(tmp_path / "mawbound.db") as db:
        await db.write(servers.set_channel(7, 70, 0), posts.request(7, "siege", 1, 0))
        (under_way,) = await posts.due(db, 0, limit=9)
        await db.write(servers.set_channel(7, 71, 0))

        await db.write(*posts.mark_sent(under_way, 500, 1, 0), posts.mark_channel_lost(under_way))

        owed = {(p.kind, p.channel_id, p.message_id) for p in await posts.due(db, 0, limit=9)}
        assert owed == {(posts.CLOSING, 70, 500), ("siege", 71, None)}


async def test_channels_that_never_answer_hold_up_no_other(tmp_path, monkeypatch):
    """As when discord.py sleeps through a short rate limit, again and again."""
    monkeypatch.setattr(queue, "SLOW_AFTER_SECONDS", 0.1)
    last, reached = queue.MAX_ACTIVE + 1, asyncio.Event()

    async def compose(*_):
        return queue.Post(plain("news"))

    async def send_new(channel_id, *_):
        if channel_id == last:
            reached.set()
        await asyncio.Future()

    async with open_database(tmp_path / "mawbound.db") as db:
        for n in range(1, last + 1):
            await db.write(servers.set_channel(n, n, 0), posts.request(n, "news", 1, at=n))
        sender = SimpleNamespace(send_new=send_new, missing_permission=lambda *_: None)
        job = asyncio.create_task(queue.Posts(sender, db, Clock(), {"news": compose}).send_paced())
        try:
            await asyncio.wait_for(reached.wait(), 5)
        finally:
            job.cancel()
