"""Tracks whether the bot's replies are reaching Discord, and how far the two clocks differ.

The gateway can stay up while HTTP requests fail, so the bot also probes the API regularly. The
clock skew is needed to tell how much of an interaction's three-second deadline is left.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from math import inf

from bot.clock import MINUTE_MS, SECOND_MS, Clock, Millis
from bot.sending.failures import REQUEST_ERRORS, is_outage, retry_after

PROBE_EVERY_MS = 30 * SECOND_MS  # Even when busy: only a probe shows that the token was reset.
DOUBT_AFTER_LOST_REPLY_MS = 2 * MINUTE_MS  # Replies can be failing while probes succeed.
REPLY_DEADLINE_MS = 3 * SECOND_MS
_MAX_DRIFT_RATE = 0.001  # How fast the estimate of the skew may rise, in ms per ms.
_STALL_SECONDS = REPLY_DEADLINE_MS / SECOND_MS  # Such a gap between checks means a stalled loop.

log = logging.getLogger(__name__)


class Connectivity:
    def __init__(self, clock: Clock, probe: Callable[[], Awaitable[object]]) -> None:
        self._clock, self._probe = clock, probe
        self._probe_succeeded_at = clock.now()
        self._probing_since: Millis | None = None
        self._lost_reply_at: Millis | None = None
        self._has_probe_failed = False
        self._skew: float = 0  # How many ms our clock is ahead of Discord's.
        self._skew_estimated_at: Millis = 0  # 0 until a reply has succeeded.
        self._checked_at: float | None = None  # When `check` last ran, in monotonic seconds.
        self._resumed_at = -inf  # When the event loop's last stall ended, in monotonic seconds.

    @property
    def may_be_down(self) -> bool:
        """Whether Discord may be unreachable. A slow probe counts before it times out."""
        now, lost_at, probing_since = self._clock.now(), self._lost_reply_at, self._probing_since
        return (
            self._has_probe_failed
            or (lost_at is not None and now - lost_at < DOUBT_AFTER_LOST_REPLY_MS)
            or (probing_since is not None and now - probing_since > REPLY_DEADLINE_MS)
        )

    @property
    def is_age_reliable(self) -> bool:
        """Whether `age` can be trusted: not around a stall that comes before the first reply."""
        if self._skew_estimated_at or self._checked_at is None:
            return True
        now = time.monotonic()
        is_stalled = now - self._checked_at >= _STALL_SECONDS
        return not is_stalled and now - self._resumed_at > _STALL_SECONDS

    def raw_age(self, created_at: Millis) -> Millis:
        """Return an interaction's age by the system clock, without correcting for the skew."""
        return self._clock.now() - self._clock.lead - created_at

    def age(self, created_at: Millis) -> float:
        """Return an interaction's true age in ms, as of the last estimate of the skew."""
        return self.raw_age(created_at) - self._skew

    def reply_succeeded(self, raw_age: Millis) -> None:
        """Record a successful reply, and estimate the skew from the interaction's age on arrival.

        The skew is the lowest age seen, and may rise only as fast as a clock drifts. If a reply
        succeeds past its apparent deadline, a clock must have been set, so the estimate restarts.
        """
        now = self._clock.now()
        self._lost_reply_at, self._probing_since, self._has_probe_failed = None, None, False
        max_skew = self._skew + min(now - self._skew_estimated_at, MINUTE_MS) * _MAX_DRIFT_RATE
        clock_was_set = raw_age - self._skew > REPLY_DEADLINE_MS
        self._skew = raw_age if clock_was_set else min(raw_age, max_skew)
        self._skew_estimated_at = now

    def reply_failed(self, error: Exception) -> None:
        if is_outage(error):
            self._lost_reply_at = self._clock.now()

    async def check(self) -> bool:
        """Probe if it is time to, and return whether Discord is reachable. Call every second."""
        before, self._checked_at = self._checked_at, time.monotonic()
        if before is not None and self._checked_at - before >= _STALL_SECONDS:
            self._resumed_at = self._checked_at
        if self._has_probe_failed or self._clock.now() - self._probe_succeeded_at > PROBE_EVERY_MS:
            self._probing_since = self._clock.now()
            try:
                await self._probe()
            except REQUEST_ERRORS as error:
                if not self._has_probe_failed:  # No player's character dies during an outage.
                    log.warning("Discord does not answer, so no digger falls: %s", error)
                self._has_probe_failed = True
                await asyncio.sleep(retry_after(error) / SECOND_MS)
            else:
                self._probe_succeeded_at, self._has_probe_failed = self._clock.now(), False
            finally:
                self._probing_since = None
        return not self.may_be_down
