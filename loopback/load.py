"""Load runs. A command counts only once its final reply has arrived."""

import asyncio
import gc
import math
import os
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

import psutil

from . import BotProcess, Loopback, NoReply, Reply, User

REPLIES_KEPT = 1000  # Recent interactions stay open to late edits and follow-ups.

Play = Callable[[User], Awaitable[Reply]]


@dataclass(frozen=True)
class Result:
    """Rates and percentiles cover completed commands only; the time spent on the rest counts."""

    completed: int
    refused: int
    unanswered: int
    seconds: float
    cpu_seconds: float
    p50_ms: float
    p99_ms: float
    peak_rss_mb: float
    slowest_ms: float
    """The longest wait for any reply, a refusal included."""

    @property
    def per_second(self) -> float:
        return self.completed / self.seconds

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu_seconds / self.completed if self.completed else math.nan


class Load:
    """Players take turns at `play`. A reply for which `refused` holds is not a command done."""

    def __init__(
        self,
        discord: Loopback,
        bot: BotProcess,
        players: Sequence[User],
        play: Play,
        refused: Callable[[Reply], bool] = lambda _: False,
    ) -> None:
        self._discord, self._bot, self._play, self._is_refusal = discord, bot, play, refused
        self._idle = deque(players)
        self._recent: deque[Reply] = deque()
        self._latencies: list[float] = []
        self._slowest = 0.0
        self._refused = self._unanswered = self._peak_rss = 0

    async def closed_loop(self, *, concurrency: int, count: int) -> Result:
        """Keep `concurrency` commands in flight, each player having one at a time."""
        tickets = iter(range(count))

        async def worker() -> None:
            for _ in tickets:
                player = self._idle.popleft()
                await self._take_turn(player, time.perf_counter())
                self._idle.append(player)

        async with self._measured() as tasks:
            for _ in range(concurrency):
                tasks.create_task(worker())
        return self._result

    async def open_loop(self, *, rate: float, seconds: float) -> Result:
        """Send at a fixed rate whatever the bot does, timing each command from when it was due."""
        async with self._measured() as tasks:
            start = time.perf_counter()
            for index in range(int(rate * seconds)):
                due = start + index / rate
                await asyncio.sleep(due - time.perf_counter())
                tasks.create_task(self._take_turn(self._idle[0], due))
                self._idle.rotate(-1)
        return self._result

    async def _take_turn(self, player: User, due: float) -> None:
        try:
            reply = await self._play(player)
        except NoReply:
            self._unanswered += 1
            return
        self._slowest = max(self._slowest, time.perf_counter() - due)
        if self._is_refusal(reply):
            self._refused += 1
        else:
            self._latencies.append(time.perf_counter() - due)
        self._recent.append(reply)
        if len(self._recent) > REPLIES_KEPT:
            self._discord.forget(self._recent.popleft())

    async def _watch_memory(self) -> None:
        while True:
            self._peak_rss = max(self._peak_rss, self._bot.rss)
            await asyncio.sleep(0.1)

    @asynccontextmanager
    async def _measured(self) -> AsyncIterator[asyncio.TaskGroup]:
        self._latencies, self._slowest = [], 0.0
        self._refused = self._unanswered = self._peak_rss = 0
        watcher = asyncio.create_task(self._watch_memory())
        gc.disable()  # A collection in this process would be charged to the bot's latency.
        start, cpu_before = time.perf_counter(), self._bot.cpu_seconds
        try:
            async with asyncio.TaskGroup() as tasks:
                yield tasks
        finally:
            gc.enable()
            watcher.cancel()
        done = sorted(self._latencies)
        self._result = Result(
            completed=len(done),
            refused=self._refused,
            unanswered=self._unanswered,
            seconds=time.perf_counter() - start,
            cpu_seconds=self._bot.cpu_seconds - cpu_before,
            p50_ms=1000 * _percentile(done, 0.50),
            p99_ms=1000 * _percentile(done, 0.99),
            peak_rss_mb=self._peak_rss / 1e6,
            slowest_ms=1000 * self._slowest,
        )


def _percentile(ordered: Sequence[float], share: float) -> float:
    return ordered[math.ceil(share * len(ordered)) - 1] if ordered else math.nan


@contextmanager
def pinned(bot: BotProcess) -> Iterator[None]:
    """Give the bot's threads one core and this process another, where the system allows it."""
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []
    if len(cores) < 2:
        yield
        return
    for thread in psutil.Process(bot.pid).threads():
        os.sched_setaffinity(thread.id, cores[1:2])
    os.sched_setaffinity(0, cores[:1])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
