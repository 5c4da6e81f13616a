"""Servers: what their admins have set, and their boards kept to those who are still members."""

import asyncio
import logging
import secrets
from datetime import time

import discord

from bot import months
from bot.blocks import Blocks
from bot.clock import DAY_MS, Clock
from bot.flood import FloodLimit
from bot.screens.kit.screen import Screen
from bot.sending.failures import CHANNEL_SHUT, UNREACHABLE, Code, code_of
from bot.sending.prizes import Prizes
from bot.sending.sender import Sender
from db import attendance, boards, chronicles, players, servers
from db.attendance import Attendance
from db.boards import Board, BoardPage, Contest, Ranking
from db.database import Database
from db.servers import Server
from db.writer import Statement

CHECK_ROUNDS = 3
"""A page is read again after leavers drop off it, but only so often for one command."""
CHECK_SECONDS = 1.5
UNCHECKED_KEPT = 30 * DAY_MS

log = logging.getLogger(__name__)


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
        self._client, self._sender = client, sender
        self._db, self._clock, self.pace = db, clock, pace
        self._private: set[int] = set()
        self._daily_tick = daily_tick
        self.blocks, self.prizes = Blocks(db), Prizes(client, db)
        self._checks = FloodLimit(burst=CHECK_ROUNDS * boards.PAGE_SIZE, per_second=10)
        """For all servers together, to stay within Discord's rate limit. The rest wait a turn."""

    async def load(self) -> None:
        self._private = await servers.private_ids(self._db)
        await self.blocks.load()

    def is_private(self, guild_id: int | None) -> bool:
        return guild_id in self._private

    async def wants_private(self, user_id: int) -> bool:
        return await players.wants_private(self._db, user_id)

    async def settings(self, guild_id: int) -> Server:
        return await servers.read(self._db, guild_id)

    async def attendance(self, guild_id: int) -> Attendance:
        return await attendance.count(self._db, guild_id, self._clock.now() // DAY_MS)

    async def finish_set_up(self, guild_id: int) -> None:
        await self._db.write(servers.finish_set_up(guild_id))

    async def set_private(self, guild_id: int, *, private: bool) -> None:
        await self._db.write(servers.set_private(guild_id, private=private))
        (self._private.add if private else self._private.discard)(guild_id)

    async def set_named(self, guild_id: int, *, named: bool) -> None:
        await self._db.write(servers.set_named(guild_id, named=named))

    async def post(self, channel_id: int, screen: Screen, nonce: str) -> bool:
        """False if the channel is shut to the bot. A failure that may pass is raised."""
        try:
            await self._sender.post(channel_id, screen, 0, nonce)
        except UNREACHABLE as error:
            if code_of(error) in CHANNEL_SHUT:
                return False
            raise
        return True

    async def set_chronicle(self, guild_id: int, channel_id: int, test_post: Screen) -> bool:
        """Choose the channel if the test post gets through, and tell whether it did."""
        if not await self.post(channel_id, test_post, nonce=secrets.token_hex(8)):
            return False
        chosen = servers.set_channel(guild_id, channel_id, self._clock.now() - DAY_MS)
        await self._db.write(chosen, *self._todays_chronicle(guild_id))
        return True

    async def set_chronicle_hour(self, guild_id: int, hour: int | None) -> None:
        chosen = servers.set_chronicle_hour(guild_id, hour)
        await self._db.write(chosen, *self._todays_chronicle(guild_id))

    def _todays_chronicle(self, guild_id: int) -> list[Statement]:
        """If its hour has gone by, the news waits for tomorrow's."""
        clock, now = self._clock, self._clock.now()
        tick = months.last_came(self._daily_tick, clock.unix(now))
        return chronicles.owe(tick, clock.lead, guild_id, since=now)

    async def stop_chronicle(self, guild_id: int) -> None:
        await self._db.write(servers.set_channel(guild_id, None, 0))

    async def set_hidden(self, guild_id: int, user_id: int, *, hidden: bool) -> None:
        await self._db.write(*servers.set_hidden(user_id, guild_id, hidden=hidden))

    async def hidden(self, guild_id: int) -> list[int]:
        return await servers.hidden_ids(self._db, guild_id)

    async def forget(self, guild_id: int) -> None:
        await self._db.write(*servers.forget(guild_id))
        self._private.discard(guild_id)
        self.blocks.forget(guild_id)

    async def drop_uncheckable_members(self) -> None:
        """Of servers that removed the bot while it was down, which Discord never reports.

        Not the whole server at once: it may have installed the commands without the bot, or the
        host may have started with another application's token.
        """
        db, long_ago = self._db, self._clock.now() - UNCHECKED_KEPT
        for guild_id in await servers.ids_with_members(db):
            if self._client.get_guild(guild_id) is None:
                await db.write(*servers.drop_unseen_members(guild_id, long_ago))

    async def board(
        self,
        guild_id: int | None,
        board: Board | Contest,
        challenge: str = "",
        page: int = 0,
        user_id: int = 0,
        pace: int | None = None,
    ) -> BoardPage:
        """A page of a server's board, or with none of the global one. Each pace has its own."""
        ranking = Ranking(guild_id or boards.EVERYWHERE, pace or self.pace, board, challenge)
        found = await boards.page(self._db, ranking, page, user_id)
        for _ in range(CHECK_ROUNDS if guild_id else 0):
            long_ago = self._clock.now() - DAY_MS
            unsure = [row.user_id for row in found.rows if (row.checked_at or 0) < long_ago]
            if not any(await asyncio.gather(*(self._check(ranking.scope, who) for who in unsure))):
                break
            found = await boards.page(self._db, ranking, page, user_id)
        if ranking.pace != self.pace or await boards.has_other_paces(self._db, *ranking[:2]):
            found.present_pace = self.pace
        return found

    async def check_member(self, guild_id: int, user_id: int) -> None:
        """Drop them from the server if Discord says that they have left."""
        await self._check(guild_id, user_id)

    async def _check(self, guild_id: int, user_id: int) -> bool:
        """Ask Discord whether a player is still in the server. False if it would not say."""
        guild = self._client.get_guild(guild_id)
        if guild is None or not self._checks.allows(0, self._clock.now()):
            return False
        try:
            async with asyncio.timeout(CHECK_SECONDS):
                # Cancelled while it waits out a global rate limit, a request would leave
                # discord.py holding back every later one for good.
                member = await asyncio.shield(guild.fetch_member(user_id))
            news = servers.member_seen(user_id, guild_id, member.display_name, self._clock.now())
        except UNREACHABLE as error:
            if code_of(error) != Code.UNKNOWN_MEMBER:
                log.warning("Could not check member %d of %d: %r", user_id, guild_id, error)
                return False
            news = servers.member_left(user_id, guild_id)
        await self._db.write(*news)
        return True
