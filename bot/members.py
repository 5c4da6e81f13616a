"""Who is still in a server, and so on its boards. Discord tells of no leaver unless asked."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import discord

from bot.clock import DAY_MS, Clock
from bot.flood import FloodLimit
from bot.sending.failures import UNREACHABLE, Code, code_of
from db import boards, servers, sightings
from db.boards import Board, BoardPage, Contest, Ranking
from db.database import Database
from db.writer import NotSaved

CHECK_ROUNDS = 3
"""A page is read again after leavers drop off it, but only so often for one command."""
CHECK_SECONDS = 1.5
CHECKS_PER_SECOND = 10
WINNER_CHECKS_PER_SECOND = 5
"""The share of those that the end of a season may take. The rest is left to commands."""
WINNER_CHECK_SECONDS = 30
UNSEEN_KEPT_DAYS = 28
"""With a day's wait for the tick at either end, this keeps within the promised 30 days."""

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
        self._checks = FloodLimit(
            burst=CHECK_ROUNDS * boards.PAGE_SIZE, per_second=CHECKS_PER_SECOND
        )
        """For all servers together, to stay within Discord's rate limit. The rest wait a turn."""

    async def drop_uncheckable(self) -> None:
        """Erase the servers that removed Mawbound without Discord's reporting it. Call it daily.

        The bot's absence alone does not show that: a server may have installed the commands without
        the bot, or the host may have started with another application's token. So a server is kept
        while it is played in, and for some weeks after. Meanwhile nobody can be checked there, so
        only the names of members who have long been away are dropped.
        """
        assert self._client.user
        db, now, bot_id = self._db, self._clock.now(), self._client.user.id
        long_ago, stored = now - UNSEEN_KEPT_DAYS * DAY_MS, await sightings.stored_servers(db)
        absent = {guild_id for guild_id in stored if self._client.get_guild(guild_id) is None}
        await db.write(
            sightings.bot_is_in(stored - absent, bot_id, now),
            sightings.bot_is_not_in(absent, now, now // DAY_MS),
        )
        for guild_id in await sightings.given_up(db, bot_id, UNSEEN_KEPT_DAYS, long_ago):
            await self._forget_server(guild_id)
        for guild_id in absent:
            await db.write(servers.drop_old_names(guild_id, long_ago))

    async def note_presence(self, guilds: Sequence[discord.Guild]) -> None:
        """As the bot connects or joins, since it may be removed before the next tick."""
        assert self._client.user
        guild_ids = [guild.id for guild in guilds]
        with suppress(NotSaved):  # The next tick notes them too.
            await self._db.write(
                sightings.bot_is_in(guild_ids, self._client.user.id, self._clock.now())
            )

    async def note_use(self, guild_id: int) -> None:
        """An admin's command shows that the server still has Mawbound, as play does."""
        await self._db.write(sightings.used(guild_id, self._clock.now()))

    async def is_out_of_reach(self, guild_id: int) -> bool:
        """Whether the server has had the bot, but its members cannot be checked at present."""
        guild = self._client.get_guild(guild_id)
        return guild.unavailable if guild else await sightings.had_a_bot(self._db, guild_id)

    async def with_leader_checked(self, ranking: Ranking, *, paced: bool) -> BoardPage | None:
        """The first page, once its leader is known to be a member. None if Discord would not say.

        It waits for its turn under the rate limit, where a command would go without the check. In a
        server with the commands alone nobody can be checked, and the page is taken as it stands.
        """
        guild, checked = self._client.get_guild(ranking.scope), None
        while True:
            found = await boards.page(self._db, ranking, 0)
            if guild is None or not found.rows or found.rows[0].user_id == checked:
                return found
            checked = found.rows[0].user_id
            while paced:
                await asyncio.sleep(1 / WINNER_CHECKS_PER_SECOND)
                if self._checks.allows(0, self._clock.now()):
                    break
            if not await self._ask(guild, checked, WINNER_CHECK_SECONDS):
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
        """A page of a server's board, or with none of the global one. Each pace has its own."""
        ranking = Ranking(guild_id or boards.EVERYWHERE, pace or self._pace, board, challenge)
        found = await boards.page(self._db, ranking, page, user_id, read_in)
        for _ in range(CHECK_ROUNDS if guild_id else 0):
            long_ago = self._clock.now() - DAY_MS
            unsure = [row.user_id for row in found.rows if (row.checked_at or 0) < long_ago]
            if not any(await asyncio.gather(*(self.check(ranking.scope, who) for who in unsure))):
                break
            found = await boards.page(self._db, ranking, page, user_id)
        if ranking.pace != self._pace or await boards.has_other_paces(self._db, ranking):
            found.present_pace = self._pace
        return found

    async def check(self, guild_id: int, user_id: int) -> bool:
        """Drop a player from the server if they have left. False if Discord would not say."""
        guild = self._client.get_guild(guild_id)
        if guild is None or not self._checks.allows(0, self._clock.now()):
            return False
        return await self._ask(guild, user_id, CHECK_SECONDS)

    async def _ask(self, guild: discord.Guild, user_id: int, seconds: float) -> bool:
        guild_id = guild.id
        try:
            async with asyncio.timeout(seconds):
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
