"""What the bot does for its host: health reports, command-line requests and a start-up check."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.host import desk
from bot.host.players import Players
from bot.host.pulse import Pulse
from db import seasons, uptime
from db.database import Database

log = logging.getLogger(__name__)


@asynccontextmanager
async def serving_host(database: Path, pulse: Pulse, players: Players) -> AsyncIterator[None]:
    tasks = [*map(asyncio.create_task, (pulse.keep(), desk.serve(database, players.answer)))]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def record_pace(db: Database, pace: int, season: int) -> None:
    """Store the game's speed setting, and warn the host if it has changed since the last start."""
    if (before := await uptime.pace(db)) == pace:
        return
    change = [] if before is None else [seasons.pace_changed(season, before)]
    await db.write(uptime.set_pace(pace), *change)
    if before is not None:
        log.warning(
            "MAWBOUND_PACE has changed from %d to %d. A run under way keeps its pace, and new runs "
            "take the new one. Each pace has its own boards, and no score is lost: /top shows "
            "players those of their own run's pace",
            before,
            pace,
        )
