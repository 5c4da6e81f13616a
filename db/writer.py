"""The one connection that writes. Writes that arrive during a commit share the next one."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import Sequence

import aiosqlite

Statement = tuple[str, Sequence[object]]
"""SQL and its parameters."""

_Write = tuple[Sequence[Statement], asyncio.Future[None]]


class NotSaved(Exception):
    """The disk would not take a write, and none of it was kept."""


class Writer:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._waiting: list[_Write] = []
        self._flush: asyncio.Task[None] | None = None

    def submit(self, statements: Sequence[Statement]) -> asyncio.Future[None]:
        """Apply all the statements or none. The future resolves once they are on the disk."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._flush is None:
            self._flush = asyncio.create_task(self._flush_waiting())
        return done

    async def drain(self) -> None:
        if self._flush:
            await self._flush

    async def _flush_waiting(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._settle(batch)
        finally:
            self._flush = None

    async def _settle(self, batch: list[_Write]) -> None:
        failure: Exception | None = None
        try:
            await self._commit([statements for statements, _ in batch])
        except Exception as error:
            if len(batch) > 1:
                for write in batch:  # Alone, each fails or succeeds on its own merits.
                    await self._settle([write])
                return
            failure = NotSaved(error) if isinstance(error, sqlite3.OperationalError) else error
        for _, done in batch:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)

    async def _commit(self, writes: list[Sequence[Statement]]) -> None:
        """Each call crosses to the connection's thread, so like statements go over together.

        All first statements run, then all second ones, which keeps the order within each write.
        """
        steps: defaultdict[tuple[int, str], list[Sequence[object]]] = defaultdict(list)
        for statements in writes:
            for position, (sql, parameters) in enumerate(statements):
                steps[position, sql].append(parameters)
        try:
            for (_, sql), rows in sorted(steps.items()):
                await self._connection.executemany(sql, rows)
            await self._connection.commit()
        except Exception:
            await self._connection.rollback()
            raise
