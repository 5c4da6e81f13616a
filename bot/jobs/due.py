"""Turns for the runs whose next notice has come. An idle run costs nothing."""

import asyncio
import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.clock import HOUR_MS
from db import runs
from db.writer import NotSaved

if TYPE_CHECKING:
    from bot.client import Mawbound

BATCH = 4
"""Enough to share a commit, and few enough that commands hardly wait."""

log = logging.getLogger(__name__)


async def take_due_turns(bot: "Mawbound") -> int:
    """Gives the number taken."""
    now, taken = bot.clock.now(), 0
    while user_ids := await runs.due(bot.db, now, BATCH):
        await take_turns(bot, user_ids)
        taken += len(user_ids)
    return taken


async def take_turns(bot: "Mawbound", user_ids: Sequence[int], tick: int | None = None) -> None:
    """A run that fails is put off for an hour. Only a disk that takes nothing stops the rest."""
    turns = (bot.turns.tend(user_id, tick) for user_id in user_ids)
    outcomes = await asyncio.gather(*turns, return_exceptions=True)
    for user_id, error in zip(user_ids, outcomes, strict=True):
        if isinstance(error, NotSaved):
            raise error
        if error:
            log.error(
                "The run of player %d could not be brought up to date", user_id, exc_info=error
            )
            await bot.db.write(runs.postpone(user_id, bot.clock.now() + HOUR_MS))
