"""The bot's one clock. It follows the system's, but never goes back."""

import time
from collections.abc import Callable
from datetime import UTC, datetime

Millis = int
"""A span in milliseconds, or a moment on the bot's clock as milliseconds since the Unix epoch."""

SECOND_MS: Millis = 1000
MINUTE_MS = 60 * SECOND_MS
HOUR_MS = 60 * MINUTE_MS
DAY_MS = 24 * HOUR_MS


def system_time() -> datetime:
    return datetime.now(UTC)


class Clock:
    """While the system clock is behind a time already seen, this one runs on by itself.

    So setting the system clock back freezes nobody, and putting it right again pays nothing twice.
    """

    def __init__(self, source: Callable[[], datetime] = system_time) -> None:
        self._source = source
        self._now = 0.0
        self._read_at = time.monotonic()
        self.lead: Millis = 0
        """How far ahead of the system clock the last reading was."""

    def now(self) -> Millis:
        system, read_at = self._source().timestamp(), time.monotonic()
        self._now = system if system >= self._now else self._now + (read_at - self._read_at)
        self._read_at = read_at
        self.lead = round((self._now - system) * SECOND_MS)
        return round(self._now * SECOND_MS)

    def resume(self, last: Millis, lead: Millis) -> None:
        """Go on from a reading that an earlier process stored."""
        system = round(self._source().timestamp() * SECOND_MS)
        if system < last:
            self._now = max(last, system + lead) / SECOND_MS
            self._read_at = time.monotonic()

    def unix(self, moment: Millis) -> int:
        """A moment in Unix seconds as the system counts them, for showing to people."""
        return (moment - self.lead) // SECOND_MS

    def date(self, moment: Millis) -> int:
        """A moment's date in UTC as the system counts it, in days since 1970."""
        return (moment - self.lead) // DAY_MS
