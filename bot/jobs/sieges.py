"""Turns for the Holds that have a watch to take or news to tell. A sleeping one costs nothing."""

import asyncio
import logging
from time import thread_time

from bot.clock import HOUR_MS, Clock, Millis
from bot.jobs.posts import Post
from bot.screens.hold import post
from bot.turns.holds import Holds
from db import holds
from db.database import Database
from db.writer import NotSaved

BATCH = 8

log = logging.getLogger(__name__)


class Sieges:
    def __init__(self, db: Database, clock: Clock, all_holds: Holds) -> None:
        self._db, self._clock, self._holds = db, clock, all_holds
        self._put_off: dict[int, Millis] = {}

    async def next_at(self) -> Millis | None:
        moments = [await holds.next_due_at(self._db, self._put_off), *self._put_off.values()]
        return min(filter(None, moments), default=None)

    async def take_all(self, *, paced: bool = True) -> None:
        """One that fails is put off for an hour. Only a full disk stops the rest."""
        now = self._clock.now()
        self._put_off = {key: until for key, until in self._put_off.items() if until > now}
        waiting = [key for key in await holds.due(self._db, now) if key not in self._put_off]
        for start in range(0, len(waiting), BATCH):
            began = thread_time()
            await asyncio.gather(*map(self._take, waiting[start : start + BATCH]))
            if paced:  # A loop that is never idle starves the database's threads.
                await asyncio.sleep(thread_time() - began)

    async def compose(self, guild_id: int, number: int) -> Post | None:
        turn = await self._holds.peek(guild_id)
        if turn and turn.hold.number == number:
            return Post(post.under_way(turn, await self._holds.sentries(guild_id, turn)))
        return Post(post.over(turn, number), is_final=True) if turn else None

    async def _take(self, guild_id: int) -> None:
        try:
            await self._holds.tend(guild_id)
        except NotSaved:
            raise
        except Exception:
            log.exception("The Hold of server %d is stuck", guild_id)
            self._put_off[guild_id] = self._clock.now() + HOUR_MS
