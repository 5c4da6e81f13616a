"""Detects outages, so that time in which players could not act is not counted against them.

A process that crashes cannot record that it is down. So the bot keeps storing a heartbeat while it
can reach Discord, and a long gap between two beats is recorded as an outage.
"""

import asyncio
import logging
from bisect import bisect_right

from bot.clock import HOUR_MS, MINUTE_MS, SECOND_MS, Clock, Millis
from db import uptime
from db.database import Database
from db.uptime import Outage

MAX_GAP_MS = 5 * MINUTE_MS  # A longer gap is an outage.
BEAT_EVERY_MS = 10 * SECOND_MS
RESTART_WINDOW_MS = HOUR_MS  # The gaps of all restarts this recent are added up, as if one gap.

log = logging.getLogger(__name__)


class Heartbeat:
    """Beats start at the first connection, so a process that never connects hides no outage."""

    def __init__(self, db: Database, clock: Clock, *, live: bool) -> None:
        self.clock = clock
        self.live = live  # False in the demo and on the command line, where `now` stores no beat.
        self.is_failing = False  # The latest beat could not be stored.
        self._db = db
        self._outages: list[Outage] = []
        self._last_beat_at: Millis | None = None
        self._has_beaten = False  # Whether this process has stored a beat.
        self._write_lock = asyncio.Lock()

    async def load(self) -> None:
        self._outages = await uptime.outages(self._db)
        if stored := await uptime.last_heartbeat(self._db):
            self._last_beat_at = stored.at
            self.clock.resume(stored.at, stored.lead)  # So that it never runs backwards.

    def assume_outage_until_now(self) -> None:
        """Count a long gap since the last beat as an outage, in memory only."""
        now = self.clock.now()
        if (gap_ms := self._time_since_beat(now)) > MAX_GAP_MS:
            self._outages.append(Outage(now - gap_ms, now))

    def outages_since(self, moment: Millis) -> list[Outage]:
        return self._outages[bisect_right(self._outages, moment, key=lambda gap: gap.ended_at) :]

    @property
    def is_steady(self) -> bool:
        """Whether beats are being stored on time. If not, this may turn out to be an outage."""
        return self._has_beaten and self._time_since_beat(self.clock.now()) < 3 * BEAT_EVERY_MS

    async def now(self) -> Millis:
        """Return the time, first recording any outage: a command may come before the next beat."""
        now = self.clock.now()
        if self.live and (not self._has_beaten or self._time_since_beat(now) > MAX_GAP_MS):
            await self.beat()
            return self.clock.now()
        return now

    async def beat(self, *, at_once: bool = False) -> None:
        """Store a beat if due or `at_once`. A failed write is no beat, and widens the gap."""
        async with self._write_lock:
            now = self.clock.now()
            gap = Outage(now - self._time_since_beat(now), now)
            if self._has_beaten and gap.length < BEAT_EVERY_MS and not at_once:
                return
            gaps, writes = [gap], [uptime.store_heartbeat(now, self.clock.lead)]
            if gap.length and not self._has_beaten:  # This gap is a restart.
                gaps = [*await uptime.restarts(self._db, now - RESTART_WINDOW_MS), gap]
                writes.append(uptime.add_restart(gap))
            lost_ms = sum(each.length for each in gaps)
            new = [each for each in gaps if lost_ms > MAX_GAP_MS and each not in self._outages]
            try:
                await self._db.write(*writes, *map(uptime.add_outage, new))
            except Exception:
                self.is_failing = True
                raise
            self._last_beat_at, self._has_beaten, self.is_failing = now, True, False
            if new:
                self._outages = sorted(self._outages + new)
                log.warning("Out of reach for %d minutes. Nobody dies of it", lost_ms // MINUTE_MS)

    def _time_since_beat(self, now: Millis) -> Millis:
        return 0 if self._last_beat_at is None else now - self._last_beat_at
