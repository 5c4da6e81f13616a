"""The one connection that writes. Writes that arrive during a commit share the next one.

It also scrubs erased data off the disk. `secure_delete` zeroes a deleted row, and emptying the
write-ahead log removes its earlier versions. Stray copies, most often of a user's id, can remain in
the unused parts of other pages. Only VACUUM removes those, and it stops every write meanwhile, so
it is run only on a small file. Backups never hold such stray copies.
"""

import asyncio
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from db.file import read_value

Parameters = Sequence[object] | dict[str, object]
Statement = tuple[str, Parameters]  # SQL and its parameters.

# Add this to a write that erases data, to scrub after it. It records that a VACUUM is owed.
SCRUB: Statement = ("INSERT OR IGNORE INTO rebuild_owed (id) VALUES (1)", ())
# Writes nothing, but resumes a scrub that was postponed, or cut short when the process was killed.
SCRUB_AGAIN: Statement = ("-- Only take up the scrubbing.", ())

SCRUB_RETRY_SECONDS = 1.0
MAX_SCRUB_SHARE = 0.05  # The share of the writer's time that scrubbing may take.
VACUUM_UP_TO_BYTES = 64 << 20  # Vacuuming a file of this size takes about a third of a second.

_BYTES_IN_USE = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""

_Write = tuple[Sequence[Statement], asyncio.Future[None]]


class NotSaved(Exception):
    """A write failed, as on a full disk, and was rolled back."""


class Writer:
    """Commits on its own thread, with one switch per batch. aiosqlite takes one per statement."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[_Write] = []
        self._flush: asyncio.Task[None] | None = None
        self._scrub_timer: asyncio.TimerHandle | None = None
        self._next_scrub_at = 0.0  # The earliest time for a scrub, in seconds on the loop's clock.

    def submit(self, statements: Sequence[Statement]) -> asyncio.Future[None]:
        """Queue an atomic write behind all earlier ones. The future resolves once it is on disk."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._flush is None:
            self._flush = asyncio.create_task(self._flush_waiting())
        return done

    async def close(self) -> None:
        """Finish the writes under way, and any scrub that was postponed."""
        try:
            if self._flush:
                await self._flush
        finally:
            if self._scrub_timer:
                self._scrub_timer.cancel()
                self._thread.submit(scrub, self._connection)
            self._thread.shutdown()

    async def _flush_waiting(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                writes = [statements for statements, _ in batch]
                failures = await loop.run_in_executor(self._thread, self._commit, writes)
                if any(SCRUB in write or SCRUB_AGAIN in write for write in writes):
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
        """Commit the writes together. Return each one's error, or None where it succeeded."""
        try:
            with self._connection:
                for statements in writes:
                    for sql, parameters in statements:
                        self._connection.execute(sql, parameters)
        except Exception as error:
            if len(writes) > 1:  # Retry each alone, so that one bad write fails no other.
                return [failure for write in writes for failure in self._commit([write])]
            return [NotSaved(error) if isinstance(error, sqlite3.OperationalError) else error]
        return [None] * len(writes)

    async def _scrub(self, loop: asyncio.AbstractEventLoop) -> None:
        """Scrub now, or set a timer if it is too soon or a backup or a full disk prevents it."""
        if self._scrub_timer:
            self._scrub_timer.cancel()
            self._scrub_timer = None
        if (began := loop.time()) >= self._next_scrub_at:
            is_done = await loop.run_in_executor(self._thread, scrub, self._connection)
            self._next_scrub_at = began + (loop.time() - began) / MAX_SCRUB_SHARE
            if is_done:
                return
        wait = max(SCRUB_RETRY_SECONDS, self._next_scrub_at - loop.time())
        self._scrub_timer = loop.call_later(wait, self.submit, [SCRUB_AGAIN])


def scrub(connection: sqlite3.Connection) -> bool:
    """Scrub the file. Return False if a reader or a disk error prevented it, so as to retry."""
    try:
        if not _empty_log(connection):
            return False
        is_small = read_value(connection, _BYTES_IN_USE) <= VACUUM_UP_TO_BYTES
        if is_small and connection.execute("SELECT 1 FROM rebuild_owed").fetchall():
            connection.execute("VACUUM")
            with connection:
                connection.execute("DELETE FROM rebuild_owed")
        return _empty_log(connection)
    except sqlite3.DatabaseError:
        return False


def _empty_log(connection: sqlite3.Connection) -> bool:
    """Truncate the write-ahead log. Return False if a reader still blocks that after 20 ms."""
    usual_timeout_ms = read_value(connection, "PRAGMA busy_timeout")
    connection.execute("PRAGMA busy_timeout = 20")
    try:
        is_busy = read_value(connection, "PRAGMA wal_checkpoint(TRUNCATE)")
        return not is_busy
    finally:
        connection.execute(f"PRAGMA busy_timeout = {usual_timeout_ms}")
