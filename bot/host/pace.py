"""Stores `MAWBOUND_PACE`, the game's speed, at start-up, and logs a warning if it has changed."""

import logging

from db import seasons, uptime
from db.database import Database

log = logging.getLogger(__name__)


async def record_pace(db: Database, pace: int, season: int) -> None:
    """Store `pace`, in game seconds per real second. `season` is this month, such as 202603."""
    if (before := await uptime.last_pace(db)) == pace:
        return
    if before is None:
        await db.write(uptime.set_pace(pace))
    else:
        await db.write(uptime.set_pace(pace), seasons.record_pace_change(season, before))
        log.warning(
            "MAWBOUND_PACE has changed from %d to %d. A run under way keeps its pace, and new runs "
            "take the new one. Each pace has its own boards, and no score is lost: /top shows "
            "players those of their own run's pace",
            before,
            pace,
        )
