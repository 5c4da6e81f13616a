"""Ends a season (a month's contest) and names each server's winner, even if that is overdue."""

import asyncio
import logging
from datetime import datetime

from bot import months
from bot.clock import MINUTE_MS, SECOND_MS, Clock
from bot.jobs.due_runs import DueRuns
from bot.servers import Servers
from bot.turns.turns import Turns
from db import seasons, uptime
from db.boards import BoardPage, Contest, Ranking
from db.database import Database

# If the clock jumps over the end of a month, it must stay there this long to end the season.
CLOCK_TRUSTED_AFTER_MS = 5 * MINUTE_MS
MAX_FAILURES_IN_A_ROW = 10  # Then Discord is taken to be down, until the next daily tick.

log = logging.getLogger(__name__)


class SeasonEnds:
    def __init__(
        self, db: Database, clock: Clock, turns: Turns, due_runs: DueRuns, servers: Servers
    ) -> None:
        self._db, self._clock, self._turns = db, clock, turns
        self._due_runs, self._servers = due_runs, servers

    async def close_ended(self, tick: datetime, *, paced: bool) -> None:
        """Close the seasons that ended before `tick`, the daily job's time, and name their winners.

        The caller must first simulate every game up to `tick`, so that all scores are in.
        If `paced`, requests to Discord wait for the rate limit.
        """
        db, ended = self._db, months.before(months.season_at(int(tick.timestamp())))
        closed = await seasons.last_closed(db)
        if closed != ended:
            contested = await seasons.servers_with_scores(db, closed, ended)
            latest_contested = max((season for season, _ in contested), default=None)
            if latest_contested and not await self._wait_and_check_over(latest_contested):
                return
            await db.write(*seasons.close(ended, contested))
        await self._name_winners(paced=paced)
        await db.write(seasons.mark_undecided_late())  # Any that are left miss today's news post.

    async def _wait_and_check_over(self, season: int) -> bool:
        """Whether the season is over. If it ended in an outage, wait in case the clock is wrong."""
        clock = self._clock
        end = int(months.end_of(season).timestamp()) * SECOND_MS + clock.lead
        for gap in await uptime.outages(self._db):
            trusted_at = gap.ended_at + CLOCK_TRUSTED_AFTER_MS
            if gap.began_at < end <= gap.ended_at and clock.now() < trusted_at:
                log.info("A month ended in an outage. Its season closes in a few minutes")
                while clock.now() < trusted_at and self._turns.season() > season:  # noqa: ASYNC110
                    await asyncio.sleep(1)
        return self._turns.season() > season

    async def _name_winners(self, *, paced: bool) -> None:
        members, failures = self._servers.members, 0
        for season, guild_id in await seasons.undecided(self._db):
            if await members.cannot_be_checked(guild_id):
                continue
            is_decided = await self._decide(season, guild_id, paced=paced)
            failures = 0 if is_decided else failures + 1
            if failures == MAX_FAILURES_IN_A_ROW:
                log.warning("Discord is not answering. Other winners are named at the next tick")
                return

    async def _decide(self, season: int, guild_id: int, *, paced: bool) -> bool:
        """Store a server's winner. Return False if the leader's membership cannot be checked."""
        db, servers = self._db, self._servers
        # Each pace (game speed) has a board. One empties if all its players have left the server.
        while pace := await seasons.deciding_pace(db, guild_id, season, servers.pace):
            ranking = Ranking(guild_id, pace, Contest.SEASON, str(season))
            page = await servers.members.page_with_leader_checked(ranking, paced=paced)
            if page is None:
                return False
            if page.rows:
                await self._store_winner(season, page)
                return True
        await db.write(seasons.end_without_winner(season, guild_id))
        return True

    async def _store_winner(self, season: int, page: BoardPage) -> None:
        """Store the win. A higher score replaces a winner whom a wrong clock named too early."""
        first, writes = page.rows[0], seasons.record_winner(season, page)
        won = await seasons.winners(self._db, page.ranking.scope, before=season + 1)
        previous = won[0] if won and won[0].season == season else None
        if previous and previous.user_id != first.user_id and previous.points < first.value:
            await self._turns.revoke_win(previous.user_id, writes)
        else:
            await self._db.write(*writes)
        # Copy the win into their profile now, so that it outlasts the server's rows.
        await self._due_runs.catch_up([first.user_id])
