"""All that the running bot does for its host, from the database's opening to its closing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.host import desk
from bot.host.players import Players
from bot.host.pulse import Pulse


@asynccontextmanager
async def attending(database: Path, pulse: Pulse, players: Players) -> AsyncIterator[None]:
    tasks = [*map(asyncio.create_task, (pulse.keep(), desk.serve(database, players.answer)))]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
