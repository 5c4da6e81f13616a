"""Opens players' DM channels slowly and in advance. Discord blocks a bot that opens many fast."""

import asyncio
import logging

import discord

from bot.clock import Clock
from bot.sending.failures import INBOX_CLOSED, REQUEST_ERRORS, Backoff, code_of, retry_after
from db import notices, players
from db.database import Database

URGENT_PER_SECOND = 16  # For players whose DM is already waiting.
ADVANCE_PER_SECOND = 4  # For players who have no DM waiting yet.
MAX_QUEUED = 10_000

log = logging.getLogger(__name__)


class Inboxes:
    def __init__(self, client: discord.Client, db: Database, clock: Clock) -> None:
        self._client, self._db, self._clock = client, db, clock
        self._queue: dict[int, None] = {}  # An ordered set of user ids.
        self._backoff = Backoff(clock)

    def open_later(self, user_id: int) -> None:
        """Queue a player who has no DM channel yet, and will need one later."""
        if len(self._queue) < MAX_QUEUED:
            self._queue[user_id] = None

    async def open_all(self, *, paced: bool = True) -> None:
        """Open channels, urgent ones first, until done or backing off. `paced` adds sleeps."""
        while not self._backoff.is_waiting:
            urgent_id = await notices.waiting_for_a_channel(self._db, self._clock.now())
            user_id = urgent_id or next(iter(self._queue), None)
            if user_id is None:
                return
            self._queue.pop(user_id, None)
            if (await players.inbox(self._db, user_id)).is_unopened:
                await self._open(user_id)
                if paced:
                    per_second = URGENT_PER_SECOND if urgent_id else ADVANCE_PER_SECOND
                    await asyncio.sleep(1 / per_second)

    async def _open(self, user_id: int) -> None:
        try:
            channel = await self._client.create_dm(discord.Object(user_id))
        except REQUEST_ERRORS as error:
            if code_of(error) in INBOX_CLOSED:
                await self._db.write(players.set_dms_closed(user_id, closed=True))
                return
            log.warning("A DM channel for player %d could not be opened: %s", user_id, error)
            self._backoff.failed(at_least=retry_after(error))
            await self._db.write(notices.postpone(user_id, self._backoff.until))
        else:
            self._backoff.succeeded()
            await self._db.write(players.set_dm_channel(user_id, channel.id))
