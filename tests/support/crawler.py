"""Runs every command and presses what the replies offer, on either simulation of Discord.

A route is the action that a button encodes. Each is pressed once, with the database's rows put back
as they were when it was offered. The first reply of each kind has all its buttons and menu entries
pressed. A later reply of that kind has only those pressed whose kind is new.
"""

import sqlite3
from collections import deque
from contextlib import closing
from dataclasses import dataclass

import discord

from bot.routes import codec
from tests.support.world import Shown

_TABLES = ("runs", "players", "members", "bests", "notices", "unread")


@dataclass(frozen=True)
class Press:
    custom_id: str
    value: str | None

    @property
    def route(self):
        """The route as text. For a menu entry, it is the menu's route and the entry's value."""
        return codec.split(self.custom_id)[1] + (self.value or "")

    @property
    def kind(self):
        return self.route.partition("[")[0]


async def crawl(client, commands, database):
    """Return every reply, and the fewest presses from /status to each kind of route (or None)."""
    replies, depths, routes, opened, queue = [], {}, set(), set(), deque()

    def read(reply, kind, depth):
        replies.append(reply)
        seen = set(depths) if kind in opened else set()
        opened.add(kind)
        rows = rows_of(db)
        for press in client.presses(reply):
            if press.route not in routes and press.kind not in seen:
                routes.add(press.route)
                depths.setdefault(press.kind, depth)
                queue.append((rows, reply, press, depth))

    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA synchronous = OFF")
        start = rows_of(db)
        for name in sorted(commands, key=lambda name: name != "status"):
            put_back(db, start)
            read(await client.command(name), name, 1 if name == "status" else None)
            while queue:
                rows, reply, press, depth = queue.popleft()
                put_back(db, rows)
                read(await client.press(reply, press), press.kind, depth and depth + 1)
    return replies, depths


def rows_of(db):
    return {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in _TABLES}


def put_back(db, rows):
    with db:
        for table, kept in rows.items():
            db.execute(f"DELETE FROM {table}")
            for row in kept:
                db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


class OnSimcord:
    def __init__(self, player):
        self.player, self.command = player, player.command

    def presses(self, shown):
        return [Press(c.custom_id, c.value) for c in shown.controls if not c.disabled]

    async def press(self, shown, press):
        """Press on a copy of the message, since the original may have been edited since."""
        view = discord.ui.View.from_message(shown.message)
        view.stop()
        channel = self.player.world.bot.get_partial_messageable(self.player.channel.id)
        control = next(c for c in shown.controls if Press(c.custom_id, c.value) == press)
        return await self.player.press(Shown(await channel.send(view=view), {}), control)


class OnLoopback:
    def __init__(self, user):
        self.user, self.command = user, user.command

    def presses(self, reply):
        return [
            Press(part["custom_id"], option.get("value"))
            for row in reply.components
            for part in row["components"]
            for option in part.get("options", [{}])
            if not part.get("disabled")
        ]

    async def press(self, reply, press):
        return await self.user.use(reply, press.custom_id, press.value and [press.value])
