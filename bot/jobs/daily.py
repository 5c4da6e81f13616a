"""The daily tick. It runs once for a date, late if need be, and resumes where it was cut off."""

import asyncio
import logging
import threading
from contextlib import suppress
from datetime import datetime, time
from time import thread_time

from bot import months
from bot.clock import DAY_MS, HOUR_MS, SECOND_MS, Clock, Millis
from bot.jobs.due import BATCH, DueRuns
from bot.jobs.seasons import SeasonEnds
from bot.servers import Servers
from db import backups, chronicles, deeds, forgotten, runs, uptime
from db.database import Database
from db.problem import Problem
from db.uptime import Tick
from db.writer import SCRUB_AGAIN

DEEDS_KEPT = 7 * DAY_MS
OUTAGES_KEPT = 90 * DAY_MS
BACKLOG_REST_SECONDS = 0.25
EARLY_AT_MOST = 6 * HOUR_MS
"""A tick that ran longer before its hour than this was dated by a wrong clock."""

log = logging.getLogger(__name__)


class DailyTick:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        hour: time,
        due: DueRuns,
        servers: Servers,
        seasons: SeasonEnds,
    ) -> None:
        self._db, self._clock, self.hour = db, clock, hour
        self._due, self._servers, self._seasons = due, servers, seasons

    def next_at(self) -> Millis:
        return int(self._latest().timestamp()) * SECOND_MS + DAY_MS + self._clock.lead

    async def run(self, *, paced: bool = True) -> None:
        db = self._db
        while True:  # The next date may have come while this one's tick ran.
            due = self._latest()
            date = due.date().isoformat()
            tick = await uptime.tick(db, date) or Tick(date, self._clock.now())
            if is_repeat := tick.began_at < self.next_at() - DAY_MS - EARLY_AT_MOST:
                tick = Tick(date, self._clock.now())
            if tick.finished_at is not None:
                return
            with suppress(OSError):  # First of all, since expired backups may be filling the disk.
                await asyncio.to_thread(backups.prune, db.path, due)
            tick = await self._tend_runs(tick, paced)
            # Neither waits on the other: Discord may be down, or the backups' disk full.
            for failure in await asyncio.gather(
                self._tend_servers(due, paced),
                self._prune_and_back_up(tick, due, "daily-again" if is_repeat else "daily"),
                return_exceptions=True,
            ):
                if failure:
                    raise failure
            await db.write(uptime.store_tick(tick._replace(finished_at=self._clock.now())))
            log.info("The daily tick of %s is done", date)

    def _latest(self) -> datetime:
        return months.last_came(self.hour, self._clock.unix(self._clock.now()))

    async def _tend_runs(self, tick: Tick, paced: bool) -> Tick:
        db = self._db
        await db.write(uptime.store_tick(tick))
        waiting = await runs.ticking_after(db, tick.last_user_id)
        for start in range(0, len(waiting), BATCH):
            user_ids = waiting[start : start + BATCH]
            began = thread_time()
            await self._due.take(user_ids, tick.began_at)
            if paced:
                # A loop that is never idle starves the database's threads, and so every command.
                worked = thread_time() - began
                await asyncio.sleep(BACKLOG_REST_SECONDS if db.is_backlogged() else worked)
            tick = tick._replace(last_user_id=user_ids[-1])
            await db.write(uptime.store_tick(tick))
        return tick

    async def _tend_servers(self, due: datetime, paced: bool) -> None:
        """The winners come first, since the chronicles name them and the prize roles go to them."""
        await self._seasons.close_ended(due, paced=paced)
        await self._db.write(*chronicles.owe(due, self._clock.lead))
        await self._servers.prizes.settle_all(paced=paced)

    async def _prune_and_back_up(self, tick: Tick, due: datetime, name: str) -> None:
        db = self._db
        await db.write(
            deeds.prune(tick.began_at - DEEDS_KEPT), *uptime.prune(tick.began_at - OUTAGES_KEPT)
        )
        await self._servers.members.drop_uncheckable()
        await db.write(SCRUB_AGAIN)
        given_up = threading.Event()

        def back_up() -> None:
            rest = backups.resting()

            def go_on() -> None:
                if given_up.is_set():
                    raise asyncio.CancelledError
                rest()

            if not (target := backups.named(db.path, due, name)).exists():
                backups.take(db.path, target, go_on)
            forgotten.list_all(db.path)
            backups.prune(db.path, due)

        try:
            await asyncio.to_thread(back_up)
            db.backup_failure = ""
        except (Problem, OSError) as error:
            db.backup_failure = str(error)
            raise
        finally:
            given_up.set()  # A thread cannot be cancelled, and would hold up a shutdown.
