"""Keeps players who left a server off its leaderboards, and erases servers that the bot left.

Without a privileged intent, Discord does not report who leaves. So the bot asks about the members
on a page as it is read, unless they were confirmed within the last day.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import discord

from bot.clock import DAY_MS, Clock
from bot.flood import FloodLimit
from bot.sending.failures import REQUEST_ERRORS, Code, code_of
from db import boards, servers, sightings
from db.boards import Board, BoardPage, Contest, Ranking
from db.database import Database
from db.writer import NotSaved

MAX_REREADS = 3  # How often one command may read a page again after leavers drop off it.
CHECK_SECONDS = 1.5  # The timeout for asking Discord about one member.
CHECKS_PER_SECOND = 10
WINNER_CHECKS_PER_SECOND = 5  # How many of those may be checks of a season's winners.
WINNER_TIMEOUT_SECONDS = 30
# Erasure is promised within 30 days of a server's last use, and the daily job may be 2 days late.
KEEP_UNUSED_DAYS = 28

log = logging.getLogger(__name__)


class Members:
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        clock: Clock,
        pace: int,
        forget_server: Callable[[int], Awaitable[None]],
    ) -> None:
        self._client, self._db, self._clock, self._pace = client, db, clock, pace
        self._forget_server = forget_server
        # One bucket (key 0) for all servers, to stay within Discord's rate limit.
        self._rate_limit = FloodLimit(
            burst=MAX_REREADS * boards.PAGE_SIZE, per_second=CHECKS_PER_SECOND
        )

    async def erase_departed_servers(self) -> None:
        """Erase servers that removed the bot without Discord reporting it. Call this daily.

        The bot may be absent for other reasons: a server can install the commands alone, or the
        host can use another application's token. So a server is kept until some weeks after its
        last use. Its members cannot be checked meanwhile, so names as old as that are blanked.
        """
        assert self._client.user
        db, now, bot_id = self._db, self._clock.now(), self._client.user.id
        long_ago, stored = now - KEEP_UNUSED_DAYS * DAY_MS, await sightings.stored_servers(db)
        absent = {guild_id for guild_id in stored if self._client.get_guild(guild_id) is None}
        await db.write(
            sightings.mark_bot_present(stored - absent, bot_id, now),
            sightings.mark_bot_absent(absent, now, now // DAY_MS),
        )
        for guild_id in await sightings.presumed_removed(db, bot_id, KEEP_UNUSED_DAYS, long_ago):
            await self._forget_server(guild_id)
        for guild_id in absent:
            await db.write(servers.drop_old_names(guild_id, long_ago))

    async def record_presence(self, guilds: Sequence[discord.Guild]) -> None:
        """Record that the bot is in these servers, as it may be removed before the daily job."""
        assert self._client.user
        guild_ids = [guild.id for guild in guilds]
        with suppress(NotSaved):  # The daily job records them too.
            await self._db.write(
                sightings.mark_bot_present(guild_ids, self._client.user.id, self._clock.now())
            )

    async def record_use(self, guild_id: int) -> None:
        """Record an admin's command as evidence that the server still uses the bot."""
        await self._db.write(sightings.mark_used(guild_id, self._clock.now()))

    async def cannot_be_checked(self, guild_id: int) -> bool:
        """Whether the server has had the bot, but its members cannot be checked at present."""
        guild = self._client.get_guild(guild_id)
        return guild.unavailable if guild else await sightings.has_bot_on_record(self._db, guild_id)

    async def page_with_leader_checked(self, ranking: Ranking, *, paced: bool) -> BoardPage | None:
        """Return the first page once its leader is confirmed as a member, or None on failure.

        If `paced`, this waits for the rate limit. Where the bot is absent, nobody is checked.
        """
        guild, checked = self._client.get_guild(ranking.scope), None
        while True:
            found = await boards.page(self._db, ranking, 0)
            if guild is None or not found.rows or found.rows[0].user_id == checked:
                return found
            checked = found.rows[0].user_id
            while paced:
                await asyncio.sleep(1 / WINNER_CHECKS_PER_SECOND)
                if self._rate_limit.allows(0, self._clock.now()):
                    break
            if not await self._refresh_member(guild, checked, WINNER_TIMEOUT_SECONDS):
                return None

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
        """Return a page of a server's board, or of the global board if `guild_id` is None.

        `challenge` names the season, race or handicap that the board is for. `user_id` is the
        reader, and `read_in` their server. Each `pace` (game speed) has its own boards.
        """
        ranking = Ranking(guild_id or boards.EVERYWHERE, pace or self._pace, board, challenge)
        found = await boards.page(self._db, ranking, page, user_id, read_in)
        for _ in range(MAX_REREADS if guild_id else 0):
            long_ago = self._clock.now() - DAY_MS
            stale = [row.user_id for row in found.rows if (row.checked_at or 0) < long_ago]
            if not any(await asyncio.gather(*(self.check(ranking.scope, who) for who in stale))):
                break
            found = await boards.page(self._db, ranking, page, user_id)
        if ranking.pace != self._pace or await boards.has_other_paces(self._db, ranking):
            found.present_pace = self._pace  # The page then says which pace it ranks.
        return found

    async def check(self, guild_id: int, user_id: int) -> bool:
        """Refresh a member, if the rate limit allows. Return whether Discord answered."""
        guild = self._client.get_guild(guild_id)
        if guild is None or not self._rate_limit.allows(0, self._clock.now()):
            return False
        return await self._refresh_member(guild, user_id, CHECK_SECONDS)

    async def _refresh_member(self, guild: discord.Guild, user_id: int, max_seconds: float) -> bool:
        """Store a member's name, or remove them if they left. Return whether Discord answered."""
        try:
            async with asyncio.timeout(max_seconds):
                # Shielded, because cancelling a request during a global rate limit would make
                # discord.py block every later request for ever.
                member = await asyncio.shield(guild.fetch_member(user_id))
            writes = servers.record_member(
                user_id, guild.id, member.display_name, self._clock.now()
            )
        except REQUEST_ERRORS as error:
            if code_of(error) != Code.UNKNOWN_MEMBER:
                log.warning("Could not check member %d of %d: %r", user_id, guild.id, error)
                return False
            writes = servers.remove_member(user_id, guild.id)
        await self._db.write(*writes)
        return True
