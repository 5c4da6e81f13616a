"""What the trials share: the loop that kills the bot, and reading the database behind its back."""

import asyncio
import random
import sqlite3
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from db.compression import unpack
from loopback import Loopback, User
from tests.support.process import launch

RNG = random.Random(0)


class KillTrial(ABC):
    """Puts the bot under load, kills it with SIGKILL, restarts it, and audits it at both points.

    A subclass supplies the load and the audits. An audit that fails exits with the reason.
    """

    def __init__(
        self, discord: Loopback, folder: Path, players: list[User], **bot_settings: object
    ) -> None:
        self.discord, self.folder, self.players = discord, folder, players
        self.database, self._bot_settings = folder / "mawbound.db", bot_settings
        self.kills = 0
        self.unanswered = 0  # requests that a kill cut off before their reply
        self.committed_unanswered = 0  # those of them that had been committed

    async def start_bot(self, **settings: object) -> None:
        self.bot = await launch(self.discord, self.folder, **self._bot_settings, **settings)

    async def kill_repeatedly(self, kills: int) -> None:
        for _ in range(kills):
            self.begin_round()
            load = [asyncio.create_task(self.play(player)) for player in self.players]
            await self.wait_before_kill()
            await self.bot.kill()
            self.kills += 1
            await asyncio.sleep(0.05)  # For replies that had already left the bot.
            for task in load:
                if not task.cancel():
                    task.result()  # It had finished. This raises its error, if it had one.
            self.audit_after_kill()
            if "ERROR" in self.bot.log:
                sys.exit(self.bot.log)
            await self.start_bot()
            await self.audit_after_restart()

    def redeliver_all(self) -> None:
        for interaction in list(self.discord.interactions.values()):
            self.discord.deliver(interaction)

    @abstractmethod
    def begin_round(self) -> None: ...

    @abstractmethod
    async def play(self, player: User) -> None:
        """Send one player's share of the load, and record which requests were answered."""

    @abstractmethod
    async def wait_before_kill(self) -> None: ...

    @abstractmethod
    def audit_after_kill(self) -> None:
        """Check that the database holds everything that the bot had confirmed."""

    @abstractmethod
    async def audit_after_restart(self) -> None:
        """Deliver earlier requests again, as Discord may, and check that none counts twice."""


@contextmanager
def snapshot(database: Path, *, check_integrity: bool = False) -> Iterator[sqlite3.Connection]:
    """Open one read transaction. It is read-only, so that the bot itself must recover the WAL."""
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        connection.execute("BEGIN")
        if check_integrity:
            verdict = connection.execute("PRAGMA integrity_check").fetchall()
            if verdict != [("ok",)]:
                sys.exit(f"The integrity check failed: {verdict}")
        yield connection


def query(database: Path, sql: str) -> list[tuple[Any, ...]]:
    with snapshot(database) as connection:
        return connection.execute(sql).fetchall()


def saves_by_user(connection: sqlite3.Connection) -> dict[int, Any]:
    rows = connection.execute("SELECT user_id, save FROM runs")
    return {user_id: from_json(unpack(save)) for user_id, save in rows}
