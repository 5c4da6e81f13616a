"""Runs the background jobs: most of them in a round every second, and one, the tick, once a day.

Work that must not be lost waits in the database, so a job is simply woken, and can be cancelled.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from datetime import UTC

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.clock import SECOND_MS
from bot.heartbeat import Heartbeat
from bot.jobs.daily import DailyTick
from bot.jobs.due_runs import DueRuns
from bot.jobs.new_boards import NewBoards
from bot.jobs.outbox import Outbox
from bot.jobs.posts import Posts
from bot.jobs.sieges import Sieges
from bot.sending.inboxes import Inboxes
from db.errors import Problem
from db.writer import NotSaved

ROUND_SECONDS = 1
CLOCK_JUMP_SECONDS = 5  # A larger change of the system's clock reschedules the tick.
TICK_RETRY_SECONDS = 60, 300, 900, 3600  # Long, since each try copies the whole database.

log = logging.getLogger(__name__)


class Worker:
    """Runs one job in the background each time it is woken, but never twice at once.

    After each failure in a row it waits for the next of `retry_seconds`. The last one repeats.
    """

    def __init__(
        self, name: str, job: Callable[[], Awaitable[None]], retry_seconds: Sequence[int] = (10,)
    ) -> None:
        self._name, self._job, self._retry_seconds = name, job, retry_seconds
        self._failures = 0
        self.task: asyncio.Task[None] | None = None
        self.succeeded = False  # Whether the latest attempt has finished without an error.

    def wake(self) -> None:
        if self.task is None or self.task.done():
            self.succeeded = False
            self.task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        try:
            await self._job()
        except Exception as error:
            is_expected = isinstance(error, NotSaved | Problem)
            log.error("The %s failed: %s", self._name, error, exc_info=not is_expected)
            waits = self._retry_seconds
            await asyncio.sleep(waits[min(self._failures, len(waits) - 1)])
            self._failures += 1
        else:
            self.succeeded, self._failures = True, 0


class Jobs:
    def __init__(
        self,
        heartbeat: Heartbeat,
        is_reachable: Callable[[], Awaitable[bool]],
        due_runs: DueRuns,
        inboxes: Inboxes,
        outbox: Outbox,
        daily: DailyTick,
        sieges: Sieges,
        posts: Posts,
        new_boards: NewBoards,
    ) -> None:
        self._heartbeat, self._is_reachable = heartbeat, is_reachable
        self._due_runs, self._sieges, self._daily = due_runs, sieges, daily
        self._inboxes, self._outbox, self._posts = inboxes, outbox, posts
        self._new_boards = new_boards
        self._cron = AsyncIOScheduler(
            timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True}
        )
        self._round_worker = Worker("heartbeat", self._round)  # Each round records a heartbeat.
        self._outbox_worker = Worker("outbox", outbox.send_paced)
        self._tick_worker = Worker("daily tick", daily.run, TICK_RETRY_SECONDS)
        self._each_round = [
            Worker("round of due runs", self._catch_up_due_runs),
            Worker("opening of DMs", inboxes.open_all),
            self._outbox_worker,
            Worker("round of sieges", sieges.catch_up_due),
            Worker("queue of posts", posts.send_paced),
            Worker("filling of new boards", new_boards.fill),
        ]
        self._is_tick_due = True
        self._background: list[asyncio.Task[None]] = []

    async def run_now(self) -> None:
        """Do all the work that is due, and wait for it. Tests and the demo call this."""
        await self._new_boards.fill(paced=False)
        await self._due_runs.catch_up_due()
        await self._sieges.catch_up_due(paced=False)
        await self._daily.run(paced=False)
        await self._inboxes.open_all(paced=False)
        await self._outbox.send_unpaced()
        await self._posts.send_unpaced()

    async def seconds_to_next(self) -> float:
        """Return how far the clock can move before `run_now` has something to do."""
        jobs = self._due_runs, self._outbox, self._sieges, self._posts
        moments = [await job.next_due_at() for job in jobs]
        soonest = min([self._daily.next_due_at(), *filter(None, moments)])
        return max(0, soonest - self._heartbeat.clock.now()) / SECOND_MS

    def start(self, *background: Coroutine[None, None, None]) -> None:
        """Start the jobs, and run each of `background` as a task until `stop`."""
        self._schedule_tick()
        self._cron.start()
        self._background = [*map(asyncio.create_task, (self._poll_forever(), *background))]

    async def stop(self) -> None:
        if self._cron.running:
            self._cron.pause()
            self._cron.shutdown(wait=False)
        workers = self._round_worker, self._tick_worker, *self._each_round
        tasks = [*self._background, *(worker.task for worker in workers if worker.task)]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, self._outbox.finish(), return_exceptions=True)

    async def _poll_forever(self) -> None:
        offset = time.time() - time.monotonic()
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            before, offset = offset, time.time() - time.monotonic()
            if abs(offset - before) > CLOCK_JUMP_SECONDS:  # APScheduler misses a clock change.
                self._schedule_tick()
                self._is_tick_due = True
            self._round_worker.wake()

    async def _round(self) -> None:
        """Wake the jobs, unless Discord is unreachable: no character may die in an outage."""
        if not await self._is_reachable():
            return
        await self._heartbeat.beat()
        for worker in self._each_round:
            worker.wake()
        if self._is_tick_due or not self._tick_worker.succeeded:
            self._is_tick_due = False
            self._tick_worker.wake()

    def _schedule_tick(self) -> None:
        hour = self._daily.hour
        self._cron.remove_all_jobs()
        self._cron.add_job(self._mark_tick_due, "cron", hour=hour.hour, minute=hour.minute)

    async def _catch_up_due_runs(self) -> None:
        """Catch up due runs. Their DMs do not wait a round, which is long in a sped-up game."""
        if await self._due_runs.catch_up_due():
            self._outbox_worker.wake()

    async def _mark_tick_due(self) -> None:
        """Have the next round start the tick, so that one due in an outage still runs."""
        self._is_tick_due = True
