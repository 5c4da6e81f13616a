"""The record of when the bot could be reached. A long silence in it is an outage."""

import asyncio
import logging
from bisect import bisect_right
from typing import TYPE_CHECKING

from bot.clock import MINUTE_MS, SECOND_MS, Millis
from db import uptime
from db.uptime import Outage

if TYPE_CHECKING:
    from bot.client import Mawbound

LONGEST_SILENCE = 5 * MINUTE_MS
STORED_EVERY = 10 * SECOND_MS

log = logging.getLogger(__name__)


class Heartbeat:
    """It starts at the first connection, so a process that never gets there hides no outage."""

    def __init__(self, bot: "Mawbound") -> None:
        self._bot = bot
        self._outages: list[Outage] = []
        self._last: Millis | None = None
        self._storing = asyncio.Lock()

    async def load(self) -> None:
        self._outages = await uptime.outages(self._bot.db)
        if stored := await uptime.last_heartbeat(self._bot.db):
            self._last, lead = stored
            self._bot.clock.resume(self._last, lead)

    def outages_since(self, moment: Millis) -> list[Outage]:
        return self._outages[bisect_right(self._outages, moment, key=lambda gap: gap.ended_at) :]

    async def now(self) -> Millis:
        """The time for a turn. A command can be the first sign that an outage is over."""
        now = self._bot.clock.now()
        if self._bot.scheduled and self._silence(now) > LONGEST_SILENCE:
            await self.beat()
            return self._bot.clock.now()
        return now

    async def beat(self) -> None:
        """A beat counts only once it is stored, so the time of a full disk is an outage too."""
        async with self._storing:
            now = self._bot.clock.now()
            if self._last is not None and self._silence(now) < STORED_EVERY:
                return
            silence = self._silence(now)
            gaps = [Outage(now - silence, now)] if silence > LONGEST_SILENCE else []
            await self._bot.db.write(
                uptime.beat(now, self._bot.clock.lead), *map(uptime.add_outage, gaps)
            )
            self._last = now
            self._outages += gaps
            if gaps:
                log.warning("Out of reach for %d minutes. Nobody dies of it", silence // MINUTE_MS)

    def _silence(self, now: Millis) -> Millis:
        return 0 if self._last is None else now - self._last
