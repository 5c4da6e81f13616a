"""The open database: one writer, and readers that never wait for it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import Any

import aiosqlite

from db import file, migrate
from db.writer import Statement, Writer

Rows = list[Any]

_LOG_BYTES = 16 * 2**20

_WRITER_PRAGMAS = f"""
    {file.PRAGMAS}
    PRAGMA foreign_keys = ON;
    PRAGMA journal_size_limit = {_LOG_BYTES};
"""


class Database:
    def __init__(
        self, path: Path, writer: Writer, quick: aiosqlite.Connection, slow: aiosqlite.Connection
    ) -> None:
        self.path = path
        self.backup_failure = ""
        """Why the latest daily backup failed, if it did. `mawbound health` reports it."""
        self._writer = writer
        self._quick = quick
        self._slow = slow

    def write(self, *statements: Statement) -> asyncio.Future[None]:
        """One transaction, durable once the future resolves."""
        return self._writer.submit(statements)

    def is_backlogged(self) -> bool:
        """Whether a backup is holding up the log. All that piles up there is paid for at once."""
        return Path(f"{self.path}-wal").stat().st_size > _LOG_BYTES

    async def look_up(self, sql: str, *parameters: object) -> Rows:
        """A read by key. Turns wait on this connection, so nothing slow may use it."""
        return list(await self._quick.execute_fetchall(sql, parameters))

    async def search(self, sql: str, parameters: Sequence[object] | dict[str, object] = ()) -> Rows:
        """A read over many rows, for boards and jobs."""
        return list(await self._slow.execute_fetchall(sql, parameters))

    async def records(self, sql: str, *parameters: object) -> list[dict[str, object]]:
        """Like `search`, with each row keyed by column name."""
        async with self._slow.execute(sql, parameters) as cursor:
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in await cursor.fetchall()]


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Claim the file, check it and bring its schema up to date, or raise a `Problem`."""
    async with AsyncExitStack() as stack:
        stack.enter_context(file.claimed(path))
        migrate.prepare(path)

        # The writer opens first and closes last, so no other connection ever checkpoints.
        writing = stack.enter_context(closing(sqlite3.connect(path, check_same_thread=False)))
        writing.executescript(_WRITER_PRAGMAS)
        quick, slow = [await stack.enter_async_context(aiosqlite.connect(path)) for _ in range(2)]
        for reader in quick, slow:
            await reader.executescript(f"{file.PRAGMAS} PRAGMA query_only = ON")
        writer = Writer(writing)
        stack.push_async_callback(writer.close)
        yield Database(path, writer, quick, slow)
