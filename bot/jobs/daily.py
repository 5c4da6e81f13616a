"""The daily tick: simulates every game, ends monthly seasons, queues news, prunes and backs up.

The bot may be down at the tick's hour, or be stopped halfway. So its progress is stored by date: it
runs once for a date, late if need be, and resumes where it stopped. If `paced`, it sleeps between
batches so that commands stay fast.
"""

import asyncio
import logging
import threading
from contextlib import suppress
from datetime import datetime, time

from bot import months
from bot.clock import DAY_MS, HOUR_MS, SECOND_MS, Clock, Millis
from bot.jobs.batches import in_batches
from bot.jobs.due_runs import DueRuns
from bot.jobs.seasons import SeasonEnds
from bot.servers import Servers
from db import backups, chronicles, erasures, runs, uptime
from db.database import Database
from db.errors import Problem
from db.uptime import Tick
from db.writer import SCRUB_AGAIN

DEEDS_KEPT_MS = 7 * DAY_MS  # Deeds are the events that a server's daily news post reports.
OUTAGES_KEPT_MS = 90 * DAY_MS
MAX_EARLY_MS = 6 * HOUR_MS  # A tick that began this long before it was due is run again.

log = logging.getLogger(__name__)


class DailyTick:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        hour: time,  # The UTC time of day at which the tick is due.
        due_runs: DueRuns,
        servers: Servers,
        seasons: SeasonEnds,
    ) -> None:
        self._db, self._clock, self.hour = db, clock, hour
        self._due_runs, self._servers, self._seasons = due_runs, servers, seasons

    def next_due_at(self) -> Millis:
        return int(self._last_due_at().timestamp()) * SECOND_MS + DAY_MS + self._clock.lead

    async def run(self, *, paced: bool = True) -> None:
        while True:  # The next date may have come while this one's tick ran.
            due_at = self._last_due_at()
            date = due_at.date().isoformat()
            tick = await uptime.tick(self._db, date) or Tick(date, self._clock.now())
            backup_name = "daily"
            if tick.began_at < self.next_due_at() - DAY_MS - MAX_EARLY_MS:  # The clock was wrong.
                tick, backup_name = Tick(date, self._clock.now()), "daily-again"
            if tick.finished_at is not None:
                return
            with suppress(OSError):  # Prune first, since expired backups may be filling the disk.
                await asyncio.to_thread(backups.prune, self._db.path, due_at)
            tick = await self._catch_up_runs(tick, paced)
            # Run both even if one fails: Discord may be down, or the backups' disk full.
            for failure in await asyncio.gather(
                self._update_servers(due_at, paced),
                self._prune_and_back_up(tick.began_at, due_at, backup_name),
                return_exceptions=True,
            ):
                if failure:
                    raise failure
            await self._db.write(uptime.store_tick(tick._replace(finished_at=self._clock.now())))
            log.info("The daily tick of %s is done", date)

    def _last_due_at(self) -> datetime:
        return months.last_occurrence(self.hour, self._clock.unix(self._clock.now()))

    async def _catch_up_runs(self, tick: Tick, paced: bool) -> Tick:
        await self._db.write(uptime.store_tick(tick))
        remaining = await runs.running_after(self._db, tick.last_user_id)
        async for user_ids in in_batches(self._db, remaining, paced=paced):
            await self._due_runs.catch_up(user_ids, tick.began_at)
            tick = tick._replace(last_user_id=user_ids[-1])
            await self._db.write(uptime.store_tick(tick))
        return tick

    async def _update_servers(self, due_at: datetime, paced: bool) -> None:
        """Name the season winners first, since the chronicles and the prize roles need them."""
        await self._seasons.close_ended(due_at, paced=paced)
        await self._db.write(*chronicles.queue_for_tick(due_at, self._clock.lead))
        await self._servers.prizes.sync_all(paced=paced)

    async def _prune_and_back_up(self, now: Millis, due_at: datetime, backup_name: str) -> None:
        db = self._db
        prune_deeds = chronicles.prune_deeds(now - DEEDS_KEPT_MS)
        await db.write(prune_deeds, *uptime.prune(now - OUTAGES_KEPT_MS))
        await self._servers.members.erase_departed_servers()
        await db.write(SCRUB_AGAIN)  # Resumes any unfinished wipe of erased data from the disk.
        cancelled = threading.Event()

        def back_up() -> None:
            sleep = backups.throttle()

            def between_steps() -> None:
                if cancelled.is_set():
                    raise asyncio.CancelledError
                sleep()

            if not (target := backups.path_for(db.path, due_at, backup_name)).exists():
                backups.take(db.path, target, between_steps)
            erasures.complete_the_list(db.path)
            backups.prune(db.path, due_at)

        try:
            await asyncio.to_thread(back_up)
            db.backup_failure = ""
        except (Problem, OSError) as error:
            db.backup_failure = str(error)
            raise
        finally:
            cancelled.set()  # A thread cannot be cancelled, and would hold up a shutdown.
