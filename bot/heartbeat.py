"""The record of when players could get an answer. A long silence in it is an outage."""

import asyncio
import logging
from bisect import bisect_right

from bot.clock import HOUR_MS, MINUTE_MS, SECOND_MS, Clock, Millis
from db import uptime
from db.database import Database
from db.uptime import Outage

LONGEST_SILENCE = 5 * MINUTE_MS
STORED_EVERY = 10 * SECOND_MS
RESTARTS_ADD_UP_OVER = HOUR_MS

log = logging.getLogger(__name__)


class Heartbeat:
    """It starts at the first connection, so a process that never gets there hides no outage.

    Unless it is `live`, as in the demo and on the command line, a turn never makes it beat.
    """

    def __init__(self, db: Database, clock: Clock, *, live: bool) -> None:
        self.clock, self.live = clock, live
        self.is_failing = False
        """The latest beat could not be stored."""
        self._db = db
        self._outages: list[Outage] = []
        self._last: Millis | None = None
        self._has_beaten = False
        self._storing = asyncio.Lock()

    async def load(self) -> None:
        self._outages = await uptime.outages(self._db)
        if stored := await uptime.last_heartbeat(self._db):
            self._last = stored.at
            self.clock.resume(stored.at, stored.lead)

    def count_the_silence(self) -> None:
        """With the bot down, see runs as its next start will. Nothing is stored."""
        now = self.clock.now()
        if (silence := self._silence(now)) > LONGEST_SILENCE:
            self._outages.append(Outage(now - silence, now))

    def outages_since(self, moment: Millis) -> list[Outage]:
        return self._outages[bisect_right(self._outages, moment, key=lambda gap: gap.ended_at) :]

    @property
    def is_steady(self) -> bool:
        """False in a silence that may yet turn out to be an outage. No job acts in one."""
        return self._has_beaten and self._silence(self.clock.now()) < 3 * STORED_EVERY

    async def now(self) -> Millis:
        """The time for a turn. A command can be the first sign that an outage is over."""
        now = self.clock.now()
        if self.live and (not self._has_beaten or self._silence(now) > LONGEST_SILENCE):
            await self.beat()
            return self.clock.now()
        return now

    async def beat(self, *, at_once: bool = False) -> None:
        """A beat counts only once it is stored, so the time of a full disk is an outage too."""
        async with self._storing:
            now = self.clock.now()
            gap = Outage(now - self._silence(now), now)
            if self._has_beaten and gap.length < STORED_EVERY and not at_once:
                return
            gaps, writes = [gap], [uptime.beat(now, self.clock.lead)]
            if gap.length and not self._has_beaten:
                gaps = [*await uptime.restarts(self._db, now - RESTARTS_ADD_UP_OVER), gap]
                writes.append(uptime.add_restart(gap))
            lost = sum(each.length for each in gaps)
            new = [each for each in gaps if lost > LONGEST_SILENCE and each not in self._outages]
            try:
                await self._db.write(*writes, *map(uptime.add_outage, new))
            except Exception:
                self.is_failing = True
                raise
            self._last, self._has_beaten, self.is_failing = now, True, False
            if new:
                self._outages = sorted(self._outages + new)
                log.warning("Out of reach for %d minutes. Nobody dies of it", lost // MINUTE_MS)

    def _silence(self, now: Millis) -> Millis:
        return 0 if self._last is None else now - self._last
