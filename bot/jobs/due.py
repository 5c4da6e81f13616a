"""Turns for the runs whose next notice has come. An idle run costs nothing."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence

from bot.clock import HOUR_MS, Clock, Millis
from bot.turns.turns import Turns
from db import file, runs
from db.database import Database
from db.writer import NotSaved

BATCH = 4
"""Enough to share a commit, and few enough that commands hardly wait."""

log = logging.getLogger(__name__)


class DueRuns:
    def __init__(self, db: Database, clock: Clock, turns: Turns) -> None:
        self._db, self._clock, self._turns = db, clock, turns
        self._put_off: dict[int, Millis] = {}
        """Kept here, since a row that cannot be read cannot be marked either."""

    async def next_at(self) -> Millis | None:
        moments = [await runs.next_due_at(self._db, self._put_off), *self._put_off.values()]
        return min((moment for moment in moments if moment is not None), default=None)

    async def take_all(self) -> bool:
        """Gives whether there were any."""
        now, taken = self._clock.now(), False
        self._put_off = {who: until for who, until in self._put_off.items() if until > now}
        while user_ids := await runs.due(self._db, now, BATCH, self._put_off):
            await self.take(user_ids)
            taken = True
        return taken

    async def take(self, user_ids: Sequence[int], tick: int | None = None) -> None:
        """A run that fails is put off for an hour. Only a full disk stops the rest."""
        turns = (self._turns.tend(user_id, tick) for user_id in user_ids)
        outcomes = await asyncio.gather(*turns, return_exceptions=True)
        for user_id, error in zip(user_ids, outcomes, strict=True):
            if isinstance(error, NotSaved):
                raise error
            if isinstance(error, sqlite3.DatabaseError):
                problem = file.explained(error, self._db.path)
                log.error("The run of player %d cannot be read. %s", user_id, problem)
            elif error:
                log.error("The run of player %d is stuck", user_id, exc_info=error)
            if error:
                self._put_off[user_id] = self._clock.now() + HOUR_MS
