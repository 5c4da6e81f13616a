"""Opens players' DM channels: one at a time, and where it can, long before the first DM."""

import asyncio
import logging

import discord

from bot.clock import Clock
from bot.sending.backoff import Backoff
from bot.sending.failures import INBOX_CLOSED, UNREACHABLE, asked_wait, code_of
from db import notices, players
from db.database import Database

OWED_PER_SECOND, AHEAD_PER_SECOND = 16, 4
"""Discord blocks a bot that opens many quickly."""
MOST_EXPECTED = 10_000

log = logging.getLogger(__name__)


class Inboxes:
    def __init__(self, client: discord.Client, db: Database, clock: Clock) -> None:
        self._client, self._db, self._clock = client, db, clock
        self._expected: dict[int, None] = {}
        self.backoff = Backoff(clock)

    def expect(self, user_id: int) -> None:
        """A player with no channel has just acted, and will be owed a DM one day."""
        if len(self._expected) < MOST_EXPECTED:
            self._expected[user_id] = None

    async def open_all(self, *, paced: bool = True) -> None:
        """Those for whom a notice waits come first."""
        while not self.backoff.is_resting:
            owed = await notices.waiting_for_a_channel(self._db, self._clock.now())
            user_id = owed or next(iter(self._expected), None)
            if user_id is None:
                return
            self._expected.pop(user_id, None)
            if (await players.inbox(self._db, user_id)).is_unopened:
                await self._open(user_id)
                if paced:
                    await asyncio.sleep(1 / (OWED_PER_SECOND if owed else AHEAD_PER_SECOND))

    async def _open(self, user_id: int) -> None:
        try:
            channel = await self._client.create_dm(discord.Object(user_id))
        except UNREACHABLE as error:
            if code_of(error) in INBOX_CLOSED:
                await self._db.write(players.set_dms_closed(user_id, closed=True))
                return
            log.warning("A DM channel for player %d could not be opened: %s", user_id, error)
            self.backoff.failed(at_least=asked_wait(error))
            await self._db.write(notices.put_off(user_id, self.backoff.until))
        else:
            self.backoff.succeeded()
            await self._db.write(players.set_dm_channel(user_id, channel.id))
