"""The job that advances the siege of each server's Hold (its shared fortress) when it is due."""

import logging

from bot.clock import Clock, Millis
from bot.jobs.batches import RETRY_AFTER_MS, in_batches, run_each
from bot.jobs.posts import Post
from bot.screens.hold import post
from bot.turns.holds import Holds
from db import holds
from db.database import Database

HOLDS_PER_BATCH = 8

log = logging.getLogger(__name__)


class Sieges:
    def __init__(self, db: Database, clock: Clock, all_holds: Holds) -> None:
        self._db, self._clock, self._holds = db, clock, all_holds
        self._retry_at: dict[int, Millis] = {}  # By server id, for Holds whose update failed.

    async def next_due_at(self) -> Millis | None:
        moments = [await holds.next_due_at(self._db, self._retry_at), *self._retry_at.values()]
        return min(filter(None, moments), default=None)

    async def catch_up_due(self, *, paced: bool = True) -> None:
        now = self._clock.now()
        self._retry_at = {key: at for key, at in self._retry_at.items() if at > now}
        guild_ids = [key for key in await holds.due(self._db, now) if key not in self._retry_at]
        async for batch in in_batches(self._db, guild_ids, HOLDS_PER_BATCH, paced=paced):
            errors = await run_each(self._holds.run_job_turn, batch)
            for guild_id, error in errors.items():
                log.error("The Hold of server %d is stuck", guild_id, exc_info=error)
                self._retry_at[guild_id] = self._clock.now() + RETRY_AFTER_MS

    async def compose(self, guild_id: int, siege_number: int) -> Post | None:
        """Build the channel post about one siege, or return None if the server has no Hold."""
        view = await self._holds.peek(guild_id)
        if view and view.hold.number == siege_number:
            return Post(post.under_way(view, await self._holds.latest_watches(guild_id, view)))
        return Post(post.over(view, siege_number), is_final=True) if view else None
