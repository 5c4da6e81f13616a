"""The one connection that writes. Writes that arrive during a commit share the next one."""

import asyncio
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from db.scrubbing import scrub

Statement = tuple[str, Sequence[object]]
"""SQL and its parameters."""

SCRUB: Statement = ("INSERT OR IGNORE INTO rebuild_owed (id) VALUES (1)", ())
"""For a write that erases someone's data: the file and its log are scrubbed after it."""
SCRUB_AGAIN: Statement = ("-- Only take up the scrubbing.", ())
"""Finishes a scrub that was put off, or that a kill cut short."""

SCRUB_RETRY_SECONDS = 1.0
SCRUB_SHARE = 0.05
"""The most of the writer's time that scrubbing may take."""

_Write = tuple[Sequence[Statement], asyncio.Future[None]]


class NotSaved(Exception):
    """The disk would not take a write, and none of it was kept."""


class Writer:
    """A whole batch crosses to its thread at once, where aiosqlite would cross for each call."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[_Write] = []
        self._flush: asyncio.Task[None] | None = None
        self._scrub_again: asyncio.TimerHandle | None = None
        self._rested_at = 0.0

    def submit(self, statements: Sequence[Statement]) -> asyncio.Future[None]:
        """Apply all or none, after all earlier writes. Resolves once they are on the disk."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._flush is None:
            self._flush = asyncio.create_task(self._flush_waiting())
        return done

    async def close(self) -> None:
        """Finish the writes under way, and any scrub that was put off."""
        try:
            if self._flush:
                await self._flush
        finally:
            if self._scrub_again:
                self._scrub_again.cancel()
                self._thread.submit(scrub, self._connection)
            self._thread.shutdown()

    async def _flush_waiting(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                writes = [statements for statements, _ in batch]
                failures = await loop.run_in_executor(self._thread, self._commit, writes)
                if any(SCRUB in each or SCRUB_AGAIN in each for each in writes):
                    await self._scrub(loop)
                for (_, done), failure in zip(batch, failures, strict=True):
                    if done.cancelled():
                        continue
                    if failure:
                        done.set_exception(failure)
                    else:
                        done.set_result(None)
        finally:
            self._flush = None

    def _commit(self, writes: list[Sequence[Statement]]) -> list[Exception | None]:
        try:
            with self._connection:
                for statements in writes:
                    for sql, parameters in statements:
                        self._connection.execute(sql, parameters)
        except Exception as error:
            if len(writes) > 1:  # Alone, each fails or succeeds on its own merits.
                return [failure for write in writes for failure in self._commit([write])]
            return [NotSaved(error) if isinstance(error, sqlite3.OperationalError) else error]
        return [None] * len(writes)

    async def _scrub(self, loop: asyncio.AbstractEventLoop) -> None:
        """Put off while a backup or a full disk is in the way, and to leave commands their time."""
        if self._scrub_again:
            self._scrub_again.cancel()
            self._scrub_again = None
        if (began := loop.time()) >= self._rested_at:
            is_done = await loop.run_in_executor(self._thread, scrub, self._connection)
            self._rested_at = began + (loop.time() - began) / SCRUB_SHARE
            if is_done:
                return
        wait = max(SCRUB_RETRY_SECONDS, self._rested_at - loop.time())
        self._scrub_again = loop.call_later(wait, self.submit, [SCRUB_AGAIN])
