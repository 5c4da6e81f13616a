"""How long to rest after a refusal that may pass."""

from bot.clock import MINUTE_MS, SECOND_MS, Clock, Millis

FIRST_WAIT, LONGEST_WAIT = 2 * SECOND_MS, MINUTE_MS


def wait_after(earlier_failures: int) -> Millis:
    return min(FIRST_WAIT << earlier_failures, LONGEST_WAIT)


class Backoff:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._failures = clock, 0
        self.until: Millis = 0

    @property
    def is_resting(self) -> bool:
        return self._clock.now() < self.until

    def failed(self, at_least: Millis = 0) -> None:
        """Failures of calls that were already under way do not lengthen the rest."""
        if not self.is_resting:
            self.until = self._clock.now() + wait_after(self._failures)
            self._failures += 1
        self.until = max(self.until, self._clock.now() + at_least)

    def succeeded(self) -> None:
        self._failures = 0
