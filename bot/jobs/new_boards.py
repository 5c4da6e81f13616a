"""The job that fills a leaderboard added by an update, from every player's stored run (game).

A command writes only the scores that it changed. Without this job, a new board would lack each
player until their score next changed, and for ever if their run is over.
"""

import logging

from bot.jobs.batches import in_batches, run_each
from bot.turns.turns import Turns
from db import boards
from db.boards import Board, Contest
from db.database import Database

_FAILED = "The run of player %d could not be entered on the boards"

log = logging.getLogger(__name__)


class NewBoards:
    def __init__(self, db: Database, turns: Turns) -> None:
        self._db, self._turns = db, turns
        self._is_done = False

    async def fill(self, *, paced: bool = True) -> None:
        """Score every run, with pauses if `paced`. If interrupted, it can safely start over."""
        if self._is_done:
            return
        db, race_days = self._db, self._turns.content.rules.seasons.race_days
        # A race compares runs on a shared map at set game days, each of which counts as a board.
        all_boards = {*Board, *(f"{Contest.RACE} {day}" for day in race_days)}
        if unfilled := all_boards - await boards.filled_boards(db):
            async for batch in in_batches(db, await boards.players_with_runs(db), paced=paced):
                errors = await run_each(self._turns.enter_on_boards, batch)
                for user_id, error in errors.items():
                    log.error(_FAILED, user_id, exc_info=error)
            await db.write(*map(boards.mark_filled, unfilled))
        self._is_done = True
