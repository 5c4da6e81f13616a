"""The bot's only clock. It follows the system clock, but never goes backwards."""

import time
from collections.abc import Callable
from datetime import UTC, datetime

Millis = int  # A duration in milliseconds, or a time on this clock since the Unix epoch.

SECOND_MS: Millis = 1000
MINUTE_MS = 60 * SECOND_MS
HOUR_MS = 60 * MINUTE_MS
DAY_MS = 24 * HOUR_MS


class Clock:
    """While the system clock is behind a time already seen, this advances by the monotonic clock.

    So setting the system clock back freezes no game, and correcting it counts no time twice.
    """

    def __init__(self, source: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self._source = source
        self._now = 0.0  # The last reading, in Unix seconds.
        self._read_at = time.monotonic()  # When that reading was taken.
        self.lead: Millis = 0  # How far the last reading was ahead of the system clock.

    def now(self) -> Millis:
        system, read_at = self._source().timestamp(), time.monotonic()
        self._now = system if system >= self._now else self._now + (read_at - self._read_at)
        self._read_at = read_at
        self.lead = round((self._now - system) * SECOND_MS)
        return round(self._now * SECOND_MS)

    def resume(self, last: Millis, lead: Millis) -> None:
        """Take up an earlier process's `last` reading and `lead`, if the system clock is behind."""
        system = round(self._source().timestamp() * SECOND_MS)
        if system < last:
            self._now = max(last, system + lead) / SECOND_MS
            self._read_at = time.monotonic()

    def unix(self, moment: Millis) -> int:
        """Convert a time on this clock to the system's Unix seconds, for showing to people."""
        return (moment - self.lead) // SECOND_MS

    def date(self, moment: Millis) -> int:
        """Convert a time on this clock to the system's UTC date, in days since 1970."""
        return (moment - self.lead) // DAY_MS
