"""The daily tick. It runs once for a date, late if need be, and resumes where it was cut off."""

import asyncio
import logging
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from bot.clock import DAY_MS, SECOND_MS, Millis
from bot.jobs import chronicle
from bot.jobs.due import BATCH, take_turns
from db import backups, deeds, runs, uptime
from db.uptime import Tick

if TYPE_CHECKING:
    from bot.client import Mawbound

DEEDS_KEPT = 7 * DAY_MS
OUTAGES_KEPT = 90 * DAY_MS
BACKLOG_REST_SECONDS = 0.25

log = logging.getLogger(__name__)


class DailyTick:
    def __init__(self, bot: "Mawbound") -> None:
        self._bot = bot

    def next_at(self) -> Millis:
        return int(self._latest().timestamp()) * SECOND_MS + DAY_MS + self._bot.clock.lead

    async def run(self) -> None:
        db = self._bot.db
        while True:  # The next date may have come while this one's tick ran.
            due = self._latest()
            date = due.date().isoformat()
            tick = await uptime.tick(db, date) or Tick(date, self._bot.clock.now())
            if tick.finished_at is not None:
                return
            with suppress(OSError):  # First of all, since expired backups may be filling the disk.
                await asyncio.to_thread(backups.prune, db.path, due)
            tick = await self._tend_runs(tick, due.toordinal())
            # Neither waits on the other: Discord may be down, or the backups' disk full.
            for failure in await asyncio.gather(
                chronicle.post_all(self._bot, tick),
                self._prune_and_back_up(tick, due),
                return_exceptions=True,
            ):
                if failure:
                    raise failure
            await db.write(uptime.store_tick(tick._replace(finished_at=self._bot.clock.now())))
            log.info("The daily tick of %s is done", date)

    def _latest(self) -> datetime:
        """The last time that the operator's hour came round."""
        clock = self._bot.clock
        now = datetime.fromtimestamp(clock.unix(clock.now()), UTC)
        today = datetime.combine(now.date(), self._bot.settings.daily_tick, UTC)
        return today if today <= now else today - timedelta(days=1)

    async def _tend_runs(self, tick: Tick, number: int) -> Tick:
        db = self._bot.db
        await db.write(uptime.store_tick(tick))
        while user_ids := await runs.ticking_after(db, tick.last_user_id, BATCH):
            began = time.thread_time()
            await take_turns(self._bot, user_ids, number)
            if self._bot.scheduled:
                # A loop that is never idle starves the database's threads, and so every command.
                worked = time.thread_time() - began
                await asyncio.sleep(BACKLOG_REST_SECONDS if db.is_backlogged() else worked)
            tick = tick._replace(last_user_id=user_ids[-1])
            await db.write(uptime.store_tick(tick))
        return tick

    async def _prune_and_back_up(self, tick: Tick, due: datetime) -> None:
        db = self._bot.db
        await db.write(
            deeds.prune(tick.began_at - DEEDS_KEPT), *uptime.prune(tick.began_at - OUTAGES_KEPT)
        )
        await self._bot.servers.drop_uncheckable_members()
        given_up = threading.Event()

        def go_on() -> None:
            if given_up.is_set():
                raise asyncio.CancelledError
            backups.rest()

        def back_up() -> None:
            if not (target := backups.named(db.path, due, "daily")).exists():
                backups.take(db.path, target, go_on)
            backups.prune(db.path, due)

        try:
            await asyncio.to_thread(back_up)
        finally:
            given_up.set()  # A thread cannot be cancelled, and would hold up a shutdown.
