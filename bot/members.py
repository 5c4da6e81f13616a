"""Who is still in a server, and so on its boards. Discord tells of no leaver unless asked."""

import asyncio
import logging

import discord

from bot.clock import DAY_MS, Clock
from bot.flood import FloodLimit
from bot.sending.failures import UNREACHABLE, Code, code_of
from db import boards, servers
from db.boards import Board, BoardPage, Contest, Ranking
from db.database import Database

CHECK_ROUNDS = 3
"""A page is read again after leavers drop off it, but only so often for one command."""
CHECK_SECONDS = 1.5
UNCHECKED_KEPT = 30 * DAY_MS

log = logging.getLogger(__name__)


class Members:
    def __init__(self, client: discord.Client, db: Database, clock: Clock, pace: int) -> None:
        self._client, self._db, self._clock, self._pace = client, db, clock, pace
        self._checks = FloodLimit(burst=CHECK_ROUNDS * boards.PAGE_SIZE, per_second=10)
        """For all servers together, to stay within Discord's rate limit. The rest wait a turn."""

    async def drop_uncheckable(self) -> None:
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
        read_in: int | None = None,
    ) -> BoardPage:
        """A page of a server's board, or with none of the global one. Each pace has its own."""
        ranking = Ranking(guild_id or boards.EVERYWHERE, pace or self._pace, board, challenge)
        found = await boards.page(self._db, ranking, page, user_id, read_in)
        for _ in range(CHECK_ROUNDS if guild_id else 0):
            long_ago = self._clock.now() - DAY_MS
            unsure = [row.user_id for row in found.rows if (row.checked_at or 0) < long_ago]
            if not any(await asyncio.gather(*(self.check(ranking.scope, who) for who in unsure))):
                break
            found = await boards.page(self._db, ranking, page, user_id)
        if ranking.pace != self._pace or await boards.has_other_paces(self._db, *ranking[:2]):
            found.present_pace = self._pace
        return found

    async def check(self, guild_id: int, user_id: int) -> bool:
        """Drop a player from the server if they have left. False if Discord would not say."""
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
