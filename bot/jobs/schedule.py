"""When the jobs run: a round each second by the monotonic clock, and the tick by the calendar."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from datetime import UTC

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.clock import SECOND_MS
from bot.heartbeat import Heartbeat
from bot.jobs.daily import DailyTick
from bot.jobs.due import DueRuns
from bot.jobs.new_boards import NewBoards
from bot.jobs.outbox import Outbox
from bot.jobs.posts import Posts
from bot.jobs.sieges import Sieges
from bot.sending.inboxes import Inboxes
from db.problem import Problem
from db.writer import NotSaved

ROUND_SECONDS = 1
CLOCK_STEP_SECONDS = 5
TICK_RESTS_SECONDS = 60, 300, 900, 3600
"""Each try copies the whole database, onto a disk that may be all but full."""

log = logging.getLogger(__name__)


class Worker:
    """One job, run in the background: never twice at once, and after a failure only once rested.

    Failures in a row take the `rests` in turn, and then the last for ever.
    """

    def __init__(
        self, name: str, job: Callable[[], Awaitable[None]], rests: Sequence[int] = (10,)
    ) -> None:
        self._name, self._job, self._rests = name, job, rests
        self._failures = 0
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
            await asyncio.sleep(self._rests[min(self._failures, len(self._rests) - 1)])
            self._failures += 1
        else:
            self.succeeded, self._failures = True, 0


class Jobs:
    def __init__(
        self,
        heartbeat: Heartbeat,
        is_reachable: Callable[[], Awaitable[bool]],
        due: DueRuns,
        inboxes: Inboxes,
        outbox: Outbox,
        daily: DailyTick,
        sieges: Sieges,
        posts: Posts,
        new_boards: NewBoards,
    ) -> None:
        self._sieges, self._posts, self._new_boards = sieges, posts, new_boards
        self._heartbeat, self._is_reachable = heartbeat, is_reachable
        self._due, self._inboxes, self._outbox, self._daily = due, inboxes, outbox, daily
        self._calendar = AsyncIOScheduler(
            timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True}
        )
        self._heart = Worker("heartbeat", self._round)
        self._post = Worker("outbox", outbox.send_paced)
        self._tick = Worker("daily tick", daily.run, TICK_RESTS_SECONDS)
        self._each_round = [
            Worker("round of due runs", self._take_due_turns),
            Worker("opening of DMs", inboxes.open_all),
            self._post,
            Worker("round of sieges", sieges.take_all),
            Worker("queue of posts", posts.send_paced),
            Worker("filling of new boards", new_boards.fill),
        ]
        self._tick_owed = True
        self._background: list[asyncio.Task[None]] = []

    async def run_now(self) -> None:
        """Do all that is due and wait for it, with no heartbeat. For tests and the demo."""
        await self._new_boards.fill(paced=False)
        await self._due.take_all()
        await self._sieges.take_all(paced=False)
        await self._daily.run(paced=False)
        await self._inboxes.open_all(paced=False)
        await self._outbox.send_all()
        await self._posts.send_all()

    async def seconds_to_next(self) -> float:
        """How far the clock can move before `run_now` has something to do."""
        jobs = self._due, self._outbox, self._sieges, self._posts
        moments = [await job.next_at() for job in jobs]
        soonest = min([self._daily.next_at(), *filter(None, moments)])
        return max(0, soonest - self._heartbeat.clock.now()) / SECOND_MS

    def start(self, *background: Coroutine[None, None, None]) -> None:
        self._set_calendar()
        self._calendar.start()
        self._background = [*map(asyncio.create_task, (self._keep_polling(), *background))]

    async def stop(self) -> None:
        """Each job picks up from the database, so cutting one short loses nothing."""
        if self._calendar.running:
            self._calendar.pause()
            self._calendar.shutdown(wait=False)
        workers = self._heart, self._tick, *self._each_round
        tasks = [*self._background, *(worker.task for worker in workers if worker.task)]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, self._outbox.finish(), return_exceptions=True)

    async def _keep_polling(self) -> None:
        offset = time.time() - time.monotonic()
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            before, offset = offset, time.time() - time.monotonic()
            if abs(offset - before) > CLOCK_STEP_SECONDS:  # APScheduler would sleep through it.
                self._set_calendar()
                self._tick_owed = True
            self._heart.wake()

    async def _round(self) -> None:
        """No job acts while players cannot, so a digger never falls in an outage."""
        if not await self._is_reachable():
            return
        await self._heartbeat.beat()
        for worker in self._each_round:
            worker.wake()
        if self._tick_owed or not self._tick.succeeded:
            self._tick_owed = False
            self._tick.wake()

    def _set_calendar(self) -> None:
        hour = self._daily.hour
        self._calendar.remove_all_jobs()
        self._calendar.add_job(self._owe_tick, "cron", hour=hour.hour, minute=hour.minute)

    async def _take_due_turns(self) -> None:
        """What comes due is sent at once: at a high pace, a round is most of a warning's lead."""
        if await self._due.take_all():
            self._post.wake()

    async def _owe_tick(self) -> None:
        """The next round takes it up, so a tick that falls in an outage runs late, not never."""
        self._tick_owed = True
