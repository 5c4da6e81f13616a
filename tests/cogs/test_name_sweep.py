"""Plays a server, and searches all that the bot sends for names that it must not show.

No screen is listed here. The crawler runs every command and presses what the replies, the posts and
the DMs offer, so a new screen is searched as soon as a player can reach it.
"""

import re
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from discord import AppCommandOptionType, app_commands

from bot.art import font
from bot.routes import Quoted
from db.boards import EVERYWHERE
from game.lifecycle.manager import GameManager
from game.units import HOUR
from tests.support import games
from tests.support.crawler import OnSimcord, crawl, put_back, rows_of
from tests.support.season_play import give_omen_scores, to_the_months_end

PRIVATE, HIDDEN, BLOCKED, BANNED, ERASED = SECRET = "Qpriv", "Qhide", "Qblok", "Qbann", "Qgone"
"""`BANNED` is blocked by the host."""


@pytest.fixture
def lettered(monkeypatch):
    """Every string that is drawn on a picture."""
    drawn, rows = set(), font._rows
    monkeypatch.setattr(font, "_rows", lambda words: drawn.add(words) or rows(words))
    return drawn


class Reader(OnSimcord):
    """Starts from any of `openings`, which are commands with options, posts and DMs."""

    def __init__(self, player, openings):
        super().__init__(player)
        self.command = lambda name: openings[name]()
        self._routes, self._offers = player.world.bot.router.routes, set()

    def presses(self, shown):
        """One offer of each kind is enough, as all of them lead to the same screen."""
        for press in super().presses(shown):
            if press.kind not in self._offers:
                yield press
            if issubclass(self._routes.get(press.kind, object), Quoted):
                self._offers.add(press.kind)


def everything_in(shown):
    message = shown.message
    parts = [*message.embeds, *message.components, *message.attachments]
    files = [data.decode() for name, data in shown.files.items() if not name.endswith(".png")]
    return repr([message.content, [part.to_dict() for part in parts], files])


def leaks(texts, names=SECRET):
    pattern = re.compile(f".{{0,60}}(?:{'|'.join(names)}).{{0,60}}", re.IGNORECASE)
    return [found for text in texts for found in pattern.findall(text)]


def about_to_ring(game):
    game.profile.settings.bell = game.profile.settings.named_globally = True
    manager = GameManager(game)
    manager.renew_forecast()
    while (left := (game.save.forecast.death_at or 10**9) - game.save.clock.seconds) > 11 * HOUR:
        manager.catch_up(min(left - 11 * HOUR, 100 * HOUR))
        manager.renew_forecast()
    return game


async def play_until_everyone_is_named(world, reader, others):
    """Each of them rings a bell, stands a watch, is on the boards and has won a season."""
    await to_the_months_end(world, -2)
    await world.bot.jobs.run_now()
    await reader.command("server", chronicle=world.channel)
    for number, player in enumerate([reader, *others.values()], 1):
        await player.plant(about_to_ring(games.late() if player is reader else games.started()))
        await player.command("hold", gate="north")
        await give_omen_scores(player, 10 * number)
        won = "INSERT INTO winners (guild_id, season, user_id, digger, points, players) VALUES"
        row = world.guild.id, 202500 + number, player.id
        await world.bot.db.write((f"{won} (?, ?, ?, 'Sigrun', 1, 1)", row))
        await world.bot.turns.run_job_turn(player.id)
    await world.skip_hours(1)
    (bell,) = [post for post in await world.posts_in(world.channel) if "reader" in post.text]
    for name in PRIVATE, HIDDEN, BLOCKED, ERASED:
        await others[name].press(bell, "Answer the bell")
    await world.skip(61)


async def withdraw_the_names(world, admin, others):
    await others[PRIVATE].command("settings", private=True)
    await admin.command("server", hide=others[HIDDEN], block=others[BLOCKED])
    await world.bot.servers.bans.set_banned(others[BANNED].id, EVERYWHERE, banned=True)
    await others[ERASED].press(await others[ERASED].command("data forget"), "Erase everything")
    await world.skip(61)


async def unprompted(world, players):
    inboxes = [await player.dms() for player in players]
    return [*await world.posts_in(world.channel), *(dm for inbox in inboxes for dm in inbox)]


async def as_it_is(shown):
    return shown


async def test_no_page_post_picture_or_dm_has_a_name_that_may_not_be_shown(world, lettered):
    reader = world.player("reader", admin=True)
    # The last three to stand watch are named, and the last to be judged leads the season.
    order = "neighbour", BANNED, BLOCKED, HIDDEN, PRIVATE, ERASED
    others = {name: world.player(name) for name in order}
    everyone = [reader, *others.values()]
    await play_until_everyone_is_named(world, reader, others)
    before = [everything_in(post) for post in await world.posts_in(world.channel)]
    assert all(leaks(before, [name]) for name in SECRET), "the search would miss a name"

    await withdraw_the_names(world, reader, others)
    seen = await unprompted(world, everyone)
    await world.skip_hours(6)  # The season ends, and its chronicle is posted.
    seen += await unprompted(world, everyone)

    tree = world.bot.tree.walk_commands()
    commands = {c.qualified_name: c for c in tree if isinstance(c, app_commands.Command)}
    open_to_all = [name for name, command in commands.items() if not command.default_permissions]
    openings = {name: partial(reader.command, name) for name in commands}
    openings |= {
        f"{name} {option.name}:{secret}": partial(
            reader.command, name, **{option.name: others[secret]}
        )
        for name in open_to_all
        for option in commands[name].parameters
        for secret in SECRET
        if option.type is AppCommandOptionType.user
    }
    openings |= {
        f"unprompted {number}": partial(as_it_is, shown)
        for number, shown in enumerate(await unprompted(world, [reader]))
    }
    for name in open_to_all:  # What a hidden player shows to the channel themselves.
        if not (reply := await others[HIDDEN].command(name)).private:
            seen.append(reply)
    own_export = everything_in(await others[HIDDEN].command("data export"))
    with closing(sqlite3.connect(world.settings.database)) as db:
        rows = rows_of(db)
        pages, _ = await crawl(Reader(reader, openings), openings, world.settings.database)
        put_back(db, rows)
    await reader.command("server", chronicle=world.channel)
    await world.skip_days(1)  # The diggers fall, the bells end, and another chronicle is posted.
    seen += await unprompted(world, everyone)

    admins_list = [p for p in pages if p.private and p.text.startswith("Hidden and blocked")]
    seen += [page for page in pages if page not in admins_list]
    texts = [*map(everything_in, seen)]
    assert leaks(texts) == []
    assert leaks(lettered) == []
    assert leaks(map(everything_in, admins_list), [PRIVATE, BANNED, ERASED]) == []
    assert leaks([own_export], set(SECRET) - {HIDDEN}) == []
    for reached in "winners", "to a private digger", "neighbours answered", "(neighbour)":
        assert any(reached in text for text in texts), f"the sweep no longer reaches {reached!r}"
    assert lettered
