"""The job that simulates a run (a player's game) up to now whenever a DM about it may be due."""

import logging
import sqlite3
from collections.abc import Sequence
from functools import partial

from bot.clock import Clock, Millis
from bot.jobs.batches import BATCH_SIZE, RETRY_AFTER_MS, run_each
from bot.turns.turns import Turns
from db import file, runs
from db.database import Database

log = logging.getLogger(__name__)


class DueRuns:
    def __init__(self, db: Database, clock: Clock, turns: Turns) -> None:
        self._db, self._clock, self._turns = db, clock, turns
        # When to retry each failed run, by user id. Not stored: the run's row may be unwritable.
        self._retry_at: dict[int, Millis] = {}

    async def next_due_at(self) -> Millis | None:
        moments = [await runs.next_due_at(self._db, self._retry_at), *self._retry_at.values()]
        return min(filter(None, moments), default=None)

    async def catch_up_due(self) -> bool:
        """Catch up every run that is due, and return whether there were any."""
        now, found_any = self._clock.now(), False
        self._retry_at = {user_id: at for user_id, at in self._retry_at.items() if at > now}
        while user_ids := await runs.due(self._db, now, BATCH_SIZE, self._retry_at):
            await self.catch_up(user_ids)
            found_any = True
        return found_any

    async def catch_up(self, user_ids: Sequence[int], tick: int | None = None) -> None:
        """Simulate and store these runs. The daily job passes its start time as `tick`."""
        errors = await run_each(partial(self._turns.run_job_turn, tick=tick), user_ids)
        for user_id, error in errors.items():
            self._retry_at[user_id] = self._clock.now() + RETRY_AFTER_MS
            if isinstance(error, sqlite3.DatabaseError):
                problem = file.to_problem(error, self._db.path)
                log.error("The run of player %d cannot be read. %s", user_id, problem)
            else:
                log.error("The run of player %d is stuck", user_id, exc_info=error)
