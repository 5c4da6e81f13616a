"""When the jobs run."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from datetime import UTC
from typing import TYPE_CHECKING

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.clock import SECOND_MS, Millis
from bot.jobs.daily import DailyTick
from bot.jobs.due import take_due_turns
from bot.jobs.outbox import Outbox
from db import notices, runs
from db.problem import Problem
from db.writer import NotSaved

if TYPE_CHECKING:
    from bot.client import Mawbound

ROUND_SECONDS = 1
STALLED_SECONDS = 3

log = logging.getLogger(__name__)


class Worker:
    """One job, run in the background: never twice at once, and after a failure only once rested."""

    def __init__(self, name: str, job: Callable[[], Awaitable[None]], rest_seconds: int) -> None:
        self._name, self._job, self._rest_seconds = name, job, rest_seconds
        self.task: asyncio.Task[None] | None = None
        self.succeeded = False

    def wake(self) -> None:
        if self.task is None or self.task.done():
            self.succeeded = False
            self.task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        try:
            await self._job()
        except Exception as error:
            explained = isinstance(error, NotSaved | Problem)
            log.error("The %s failed: %s", self._name, error, exc_info=not explained)
            await asyncio.sleep(self._rest_seconds)
        else:
            self.succeeded = True


class Jobs:
    def __init__(self, bot: "Mawbound") -> None:
        self._bot = bot
        self.outbox = Outbox(bot)
        self.daily = DailyTick(bot)
        self._scheduler = AsyncIOScheduler(
            timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True}
        )
        self._heart = Worker("heartbeat", bot.heartbeat.beat, rest_seconds=10)
        self._due = Worker("round of due runs", self._take_due_turns, rest_seconds=10)
        self._post = Worker("outbox", self.outbox.send_paced, rest_seconds=10)
        self._tick = Worker("daily tick", self.daily.run, rest_seconds=600)
        self._tick_owed = True
        self._last_round = time.monotonic()
        self._watchdog: asyncio.Task[None] | None = None

    async def run_now(self) -> None:
        """Do all that is due and wait for it, with no heartbeat. For tests and the demo."""
        await take_due_turns(self._bot)
        await self.daily.run()
        await self.outbox.send_all()

    async def seconds_to_next(self) -> float:
        """How far the clock can move before `run_now` has something to do."""
        db, now = self._bot.db, self._bot.clock.now()
        moments: list[Millis | None] = [await runs.next_due_at(db), await notices.next_send_at(db)]
        soonest = min([self.daily.next_at(), *filter(None, moments)])
        return max(0, soonest - now) / SECOND_MS

    def start(self) -> None:
        self._add_jobs()
        self._scheduler.start()
        self._watchdog = asyncio.create_task(self._watch())

    async def stop(self) -> None:
        """Each job picks up from the database, so cutting one short loses nothing."""
        if self._scheduler.running:
            self._scheduler.pause()
            self._scheduler.shutdown(wait=False)
        workers = self._heart, self._due, self._post, self._tick
        tasks = [task for task in (self._watchdog, *(w.task for w in workers)) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, self.outbox.finish(), return_exceptions=True)

    def _add_jobs(self) -> None:
        tick = self._bot.settings.daily_tick
        self._scheduler.remove_all_jobs()
        self._scheduler.add_job(self._round, "interval", seconds=ROUND_SECONDS)
        self._scheduler.add_job(self._owe_tick, "cron", hour=tick.hour, minute=tick.minute)

    async def _take_due_turns(self) -> None:
        """What comes due is sent at once: at a high pace, a round is most of a warning's lead."""
        if await take_due_turns(self._bot):
            self._post.wake()

    async def _owe_tick(self) -> None:
        """The next round takes it up, so a tick that falls in an outage runs late, not never."""
        self._tick_owed = True

    async def _round(self) -> None:
        self._last_round = time.monotonic()
        if not self._bot.is_connected:
            return
        for worker in self._heart, self._due, self._post:
            worker.wake()
        if self._tick_owed or not self._tick.succeeded:
            self._tick_owed = False
            self._tick.wake()

    async def _watch(self) -> None:
        """After the system clock is set back, APScheduler would sleep until it had caught up."""
        while True:
            await asyncio.sleep(STALLED_SECONDS)
            if time.monotonic() - self._last_round > STALLED_SECONDS:
                self._add_jobs()
                self._tick_owed = True
