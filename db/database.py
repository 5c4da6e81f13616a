"""Opens and migrates the database. One connection writes, and two read without waiting for it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, closing
from datetime import UTC, datetime
from functools import cache
from inspect import signature
from pathlib import Path
from typing import TypeVar

import aiosqlite
from pydantic_core import to_json

from db import backups, file
from db.writer import Parameters, Statement, Writer
from game.state.upgrades import SAVE_VERSION

T = TypeVar("T")

# An integrity check of a larger file would slow the start. Backups and `mawbound doctor` run one.
CHECKED_UP_TO_BYTES = 32 << 20
_MAX_WAL_BYTES = 16 << 20  # The write-ahead log is cut back to this size after a checkpoint.
_WRITER_PRAGMAS = f"""
    {file.PRAGMAS}
    PRAGMA foreign_keys = ON;
    PRAGMA journal_size_limit = {_MAX_WAL_BYTES};
"""


class Database:
    def __init__(
        self, path: Path, writer: Writer, quick: aiosqlite.Connection, slow: aiosqlite.Connection
    ) -> None:
        self.path = path
        self.backup_failure = ""  # Why the latest daily backup failed, for `mawbound health`.
        self._writer = writer
        self._quick = quick
        self._slow = slow

    def write(self, *statements: Statement) -> asyncio.Future[None]:
        """Commit the statements in one transaction, which is durable once the future resolves."""
        return self._writer.submit(statements)

    def is_backlogged(self) -> bool:
        """Whether the write-ahead log is oversized, as when a backup is blocking checkpoints."""
        return Path(f"{self.path}-wal").stat().st_size > _MAX_WAL_BYTES

    async def look_up(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        """Read by key. Every command waits on this connection, so nothing slow may use it."""
        return list(await self._quick.execute_fetchall(sql, parameters))

    async def look_up_value(self, sql: str, *parameters: object) -> T | None:
        return next((value for (value,) in await self.look_up(sql, *parameters)), None)

    async def search(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        """Read over many rows, for leaderboards and background jobs."""
        return list(await self._slow.execute_fetchall(sql, parameters))

    async def search_value(self, sql: str, parameters: Parameters = ()) -> T | None:
        return next((value for (value,) in await self.search(sql, parameters)), None)

    async def search_column(self, sql: str, parameters: Parameters = ()) -> list[T]:
        return [value for (value,) in await self.search(sql, parameters)]


def from_row(record_type: Callable[..., T], row: sqlite3.Row, **given: object) -> T:
    """Build a record. Each field that is not `given` is read from the column of the same name."""
    columns = {name: row[name] for name in _field_names(record_type) if name not in given}
    return record_type(**columns, **given)


@cache
def _field_names(record_type: Callable[..., object]) -> list[str]:
    return list(signature(record_type).parameters)


def as_json(values: Iterable[object]) -> str:
    """Return a JSON array, which a query takes as one parameter and reads with `json_each`."""
    return to_json([*values]).decode()


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Lock the file, check it and bring its schema up to date, or raise a `Problem`."""
    async with AsyncExitStack() as stack:
        stack.enter_context(file.locked(path))
        prepare_file(path)

        # The writer opens first and closes last, so no other connection ever checkpoints.
        writing = stack.enter_context(closing(sqlite3.connect(path, check_same_thread=False)))
        writing.executescript(_WRITER_PRAGMAS)
        quick, slow = [await stack.enter_async_context(aiosqlite.connect(path)) for _ in range(2)]
        for reader in quick, slow:
            reader.row_factory = sqlite3.Row
            await reader.executescript(f"{file.PRAGMAS} PRAGMA query_only = ON")
        writer = Writer(writing)
        stack.push_async_callback(writer.close)
        yield Database(path, writer, quick, slow)


def prepare_file(path: Path) -> None:
    """Create or check the file. If its schema or save format is old, back it up and migrate."""
    if not path.exists() or not path.stat().st_size:  # Before opening, which deletes the WAL.
        backups.refuse_if_backups_exist(path)
    try:
        if not path.exists():
            path.touch(mode=0o600)
        path.open("r+b").close()
    except OSError as error:
        raise file.unwritable_problem(str(path), error) from None
    with file.opened(path) as connection:
        version = file.schema_version(connection, path)
        if version:
            file.check_length(connection, path)
        else:
            backups.refuse_if_backups_exist(path)
        if path.stat().st_size <= CHECKED_UP_TO_BYTES:
            file.check_integrity(connection)
        pending_migrations = file.MIGRATIONS[version:]
        is_behind = pending_migrations or file.save_version(connection) < SAVE_VERSION
        if is_behind and version:
            backups.take(path, backups.path_for(path, datetime.now(UTC), "before-upgrade"))
        connection.execute("PRAGMA journal_mode = WAL")
        if is_behind:
            connection.executescript(
                f"""
                BEGIN;
                {"".join(script.read_text(encoding="utf-8") for script in pending_migrations)}
                UPDATE save_version SET version = {SAVE_VERSION};
                PRAGMA application_id = {file.APPLICATION_ID};
                PRAGMA user_version = {len(file.MIGRATIONS)};
                COMMIT;
                """
            )
