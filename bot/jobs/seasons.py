"""The end of a season: each server's winner is checked and then named, once, however late."""

import asyncio
import logging
from datetime import datetime

from bot import months
from bot.clock import MINUTE_MS, SECOND_MS, Clock
from bot.jobs.due import DueRuns
from bot.servers import Servers
from bot.turns.turns import Turns
from db import seasons, uptime
from db.boards import BoardPage, Contest, Ranking
from db.database import Database

CLOCK_TRUSTED_AFTER = 5 * MINUTE_MS
"""How long a clock that has jumped over a month's end must stay there before the season ends."""
FAILURES_IN_A_ROW = 10
"""After this many, Discord is taken to be down, and the other servers wait for the next tick."""

log = logging.getLogger(__name__)


class SeasonEnds:
    def __init__(
        self, db: Database, clock: Clock, turns: Turns, due: DueRuns, servers: Servers
    ) -> None:
        self._due = due
        self._db, self._clock, self._turns, self._servers = db, clock, turns, servers

    async def close_ended(self, tick: datetime, *, paced: bool) -> None:
        """Call once every run has been caught up to `tick`, so that every trial has been judged."""
        db, ended = self._db, months.before(months.season_at(int(tick.timestamp())))
        closed = await seasons.last_closed(db)
        if closed != ended:
            contested = await seasons.contested(db, closed, ended)
            if contested and not await self._is_really_over(max(contested)[0]):
                return
            await db.write(*seasons.close(ended, contested))
        await self._name_winners(paced=paced)
        await db.write(seasons.put_off_the_rest())

    async def _is_really_over(self, season: int) -> bool:
        """A clock that jumps ahead looks like an outage, so wait to see whether it comes back."""
        clock = self._clock
        end = int(months.end_of(season).timestamp()) * SECOND_MS + clock.lead
        for gap in await uptime.outages(self._db):
            trusted_at = gap.ended_at + CLOCK_TRUSTED_AFTER
            if gap.began_at < end <= gap.ended_at and clock.now() < trusted_at:
                log.info("A month ended in an outage. Its season closes in a few minutes")
                while clock.now() < trusted_at and self._turns.season() > season:  # noqa: ASYNC110
                    await asyncio.sleep(1)
        return self._turns.season() > season

    async def _name_winners(self, *, paced: bool) -> None:
        members, failures = self._servers.members, 0
        for season, guild_id in await seasons.undecided(self._db):
            if await members.is_out_of_reach(guild_id):
                continue
            is_decided = await self._decide(season, guild_id, paced=paced)
            failures = 0 if is_decided else failures + 1
            if failures == FAILURES_IN_A_ROW:
                log.warning("Discord is not answering. Other winners are named at the next tick")
                return

    async def _decide(self, season: int, guild_id: int, *, paced: bool) -> bool:
        """False if Discord would not say whether the leader is still a member."""
        db, servers = self._db, self._servers
        while pace := await seasons.judged_pace(db, guild_id, season, servers.pace):
            ranking = Ranking(guild_id, pace, Contest.SEASON, str(season))
            found = await servers.members.with_leader_checked(ranking, paced=paced)
            if found is None:
                return False
            if found.rows:
                await self._crown(season, found)
                return True
        await db.write(seasons.leave_unwon(season, guild_id))
        return True

    async def _crown(self, season: int, found: BoardPage) -> None:
        """A winner whom a wrong clock named early gives way to a higher score, laurel and all."""
        first, writes = found.rows[0], seasons.crown(season, found)
        won = await seasons.winners(self._db, found.ranking.scope, before=season + 1)
        early = won[0] if won and won[0].season == season else None
        if early and early.user_id != first.user_id and early.points < first.value:
            await self._turns.annul_win(early.user_id, writes)
        else:
            await self._db.write(*writes)
        await self._due.take([first.user_id])  # Their profile keeps the win, if the server goes.
