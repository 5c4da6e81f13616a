"""Enters every stored run on a board that an update has added.

A turn writes only the scores that it changed. Without this job, a new board would lack each player
until their figure next moved, and for good if their run is over.
"""

import asyncio
import logging
from time import thread_time

from bot.jobs.due import BATCH
from bot.turns.turns import Turns
from db import boards
from db.boards import Board, Contest
from db.database import Database
from db.writer import NotSaved

log = logging.getLogger(__name__)


class NewBoards:
    def __init__(self, db: Database, turns: Turns) -> None:
        self._db, self._turns = db, turns
        self._is_done = False

    async def fill(self, *, paced: bool = True) -> None:
        """If it is cut off it starts again, since entering a score twice changes nothing."""
        if self._is_done:
            return
        race_days = self._turns.content.rules.seasons.race_days
        every = {*Board, *(f"{Contest.RACE} {day}" for day in race_days)}
        if new := every - await boards.filled(self._db):
            user_ids = await boards.entrants(self._db)
            for start in range(0, len(user_ids), BATCH):
                began = thread_time()
                await asyncio.gather(*map(self._enter, user_ids[start : start + BATCH]))
                if paced:  # A loop that is never idle starves the database's threads.
                    await asyncio.sleep(thread_time() - began)
            await self._db.write(*map(boards.mark_filled, new))
        self._is_done = True

    async def _enter(self, user_id: int) -> None:
        try:
            await self._turns.enter_on_boards(user_id)
        except NotSaved:
            raise
        except Exception:
            log.exception("The run of player %d could not be entered on the boards", user_id)
