"""Lets a job work through many ids without slowing commands, or stopping at one bad row."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from time import thread_time

from bot.clock import HOUR_MS
from db.database import Database
from db.writer import NotSaved

BATCH_SIZE = 4  # Enough to share a commit, and few enough that commands hardly wait.
BACKLOG_SLEEP_SECONDS = 0.25  # Between batches, while a backup is making the write-ahead log grow.
RETRY_AFTER_MS = HOUR_MS  # How long a job skips an id whose work failed.


async def in_batches(
    db: Database, ids: Sequence[int], size: int = BATCH_SIZE, *, paced: bool
) -> AsyncIterator[Sequence[int]]:
    """Yield slices of `ids`. If `paced`, sleep after each one, to leave time for commands."""
    for start in range(0, len(ids), size):
        began = thread_time()
        yield ids[start : start + size]
        if paced:  # A loop that is never idle starves the database's threads, and so commands.
            cpu_seconds = thread_time() - began
            await asyncio.sleep(BACKLOG_SLEEP_SECONDS if db.is_backlogged() else cpu_seconds)


async def run_each(
    work: Callable[[int], Awaitable[None]], ids: Sequence[int]
) -> dict[int, BaseException]:
    """Await `work` for all ids at once, and return the errors by id. `NotSaved` is raised."""
    outcomes = await asyncio.gather(*map(work, ids), return_exceptions=True)
    for error in outcomes:
        if isinstance(error, NotSaved):
            raise error
    return {key: error for key, error in zip(ids, outcomes, strict=True) if error}
