"""Reads and changes each Discord server's settings. A chronicle is a server's daily news post."""

import secrets
from datetime import time

import discord

from bot import months
from bot.bans import Bans
from bot.clock import DAY_MS, Clock
from bot.members import Members
from bot.screens.community.posts import Permission
from bot.screens.kit.screen import Screen
from bot.sending.failures import CHANNEL_CLOSED, REQUEST_ERRORS, code_of
from bot.sending.prizes import Prizes
from bot.sending.sender import Sender
from db import attendance, chronicles, players, servers
from db.attendance import Attendance
from db.database import Database
from db.servers import Server
from db.writer import Statement


class Servers:
    def __init__(
        self,
        client: discord.Client,
        sender: Sender,
        db: Database,
        clock: Clock,
        pace: int,
        daily_tick: time,
    ) -> None:
        self.sender, self._db, self._clock = sender, db, clock
        self.pace = pace  # How many times faster than normal the game runs.
        self._private_ids: set[int] = set()  # Servers where every reply is ephemeral.
        self._daily_tick = daily_tick  # When the daily job runs, in UTC.
        self.bans, self.prizes = Bans(db), Prizes(client, db)
        self.members = Members(client, db, clock, pace, self.forget)

    async def load(self) -> None:
        self._private_ids = await servers.private_ids(self._db)
        await self.bans.load()

    def is_private(self, guild_id: int | None) -> bool:
        return guild_id in self._private_ids

    async def wants_private(self, user_id: int) -> bool:
        """Whether this player has asked for ephemeral replies everywhere."""
        return await players.wants_private(self._db, user_id)

    async def settings(self, guild_id: int) -> Server:
        return await servers.read(self._db, guild_id)

    async def attendance(self, guild_id: int) -> Attendance:
        """Count the members who have played lately."""
        return await attendance.count(self._db, guild_id, self._clock.date(self._clock.now()))

    async def set_private(self, guild_id: int, *, private: bool) -> None:
        await self._db.write(servers.set_private(guild_id, private=private))
        (self._private_ids.add if private else self._private_ids.discard)(guild_id)

    async def post(self, guild_id: int, channel_id: int, screen: Screen) -> bool:
        """Send a post. Return False if the bot may not post there, and raise other failures."""
        if self.sender.missing_permission(guild_id, channel_id) is Permission.EMBED:
            return False  # Discord would accept the message, but silently drop its embeds.
        try:
            await self.sender.send_new(channel_id, screen, nonce=secrets.token_hex(8))
        except REQUEST_ERRORS as error:
            if code_of(error) in CHANNEL_CLOSED:
                return False
            raise
        return True

    async def set_chronicle(self, guild_id: int, channel_id: int, test_post: Screen) -> bool:
        """Make this the channel for posts if the test post arrives, and return whether it did."""
        if not await self.post(guild_id, channel_id, test_post):
            return False
        setting = servers.set_channel(guild_id, channel_id, news_since=self._clock.now() - DAY_MS)
        await self._db.write(setting, *self._chronicle_writes(guild_id))
        return True

    async def set_chronicle_hour(self, guild_id: int, hour: int | None) -> None:
        """Set the UTC hour of the chronicle. None means the time of the daily job."""
        setting = servers.set_chronicle_hour(guild_id, hour)
        await self._db.write(setting, *self._chronicle_writes(guild_id))

    def _chronicle_writes(self, guild_id: int) -> list[Statement]:
        """Return the writes that queue today's chronicle, unless its hour has passed."""
        now = self._clock.now()
        last_tick = months.last_occurrence(self._daily_tick, self._clock.unix(now))
        return chronicles.queue_for_tick(last_tick, self._clock.lead, guild_id, since=now)

    async def set_hidden(self, guild_id: int, user_id: int, *, hidden: bool) -> None:
        """Set whether a member's name is kept off this server's leaderboards and posts."""
        await self._db.write(*servers.set_hidden(user_id, guild_id, hidden=hidden))

    async def forget(self, guild_id: int) -> None:
        await self._db.write(*servers.forget(guild_id))
        self._private_ids.discard(guild_id)
        self.bans.forget(guild_id)
