"""Whether answers are getting through to Discord, and by how much its clock differs from ours."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from math import inf

from bot.clock import MINUTE_MS, SECOND_MS, Clock, Millis
from bot.sending.failures import UNREACHABLE, asked_wait, is_outage

ASKED_EVERY = 30 * SECOND_MS
"""However busy the bot is: replies need no token, so only a question shows that it was reset."""
DOUBTED_FOR = 2 * MINUTE_MS
"""Interactions can be down while questions are answered, so a lost reply outweighs those."""
TO_ANSWER_IN = 3 * SECOND_MS
_DRIFT = 0.001
_STALL_SECONDS = TO_ANSWER_IN / SECOND_MS

log = logging.getLogger(__name__)


class Reach:
    def __init__(self, clock: Clock, ask: Callable[[], Awaitable[object]]) -> None:
        self._clock, self._ask = clock, ask
        self._heard_at = clock.now()
        self._waiting_since: Millis | None = None
        self._lost_reply_at: Millis | None = None
        self._is_silent = False
        self._skew: float = 0
        self._skew_at: Millis = 0
        self._checked_at: float | None = None
        self._woke_at = -inf

    @property
    def is_doubtful(self) -> bool:
        """A question that hangs counts at once: the network may take minutes to give it up."""
        now, lost_at, asked_at = self._clock.now(), self._lost_reply_at, self._waiting_since
        return (
            self._is_silent
            or (lost_at is not None and now - lost_at < DOUBTED_FOR)
            or (asked_at is not None and now - asked_at > TO_ANSWER_IN)
        )

    @property
    def knows_ages(self) -> bool:
        """Before the first answer, a slow clock could hide a stall or a late resume."""
        if self._skew_at or self._checked_at is None:
            return True
        now = time.monotonic()
        return now - self._checked_at < _STALL_SECONDS < now - self._woke_at

    def seeming_age(self, created_at: Millis) -> Millis:
        """Of an interaction, with the two clocks' difference still in it."""
        return self._clock.now() - self._clock.lead - created_at

    def age(self, created_at: Millis) -> float:
        """Far from the truth if either clock has been set since the last answer."""
        return self.seeming_age(created_at) - self._skew

    def answered(self, seeming_age: Millis) -> None:
        """An interaction that seemed this old on arrival was answered in time.

        The youngest shows the clocks' difference. It creeps up, as a clock may, unless an answer
        that should have been too late proves that one was set.
        """
        now = self._clock.now()
        self._lost_reply_at, self._waiting_since, self._is_silent = None, None, False
        crept = self._skew + min(now - self._skew_at, MINUTE_MS) * _DRIFT
        was_set = seeming_age - self._skew > TO_ANSWER_IN
        self._skew, self._skew_at = seeming_age if was_set else min(seeming_age, crept), now

    def reply_failed(self, error: Exception) -> None:
        if is_outage(error):
            self._lost_reply_at = self._clock.now()

    async def check(self) -> bool:
        """Whether a command sent now would be answered, as far as can be known. For each round."""
        before, self._checked_at = self._checked_at, time.monotonic()
        if before is not None and self._checked_at - before >= _STALL_SECONDS:
            self._woke_at = self._checked_at
        if self._is_silent or self._clock.now() - self._heard_at > ASKED_EVERY:
            self._waiting_since = self._clock.now()
            try:
                await self._ask()
            except UNREACHABLE as error:
                if not self._is_silent:
                    log.warning("Discord does not answer, so no digger falls: %s", error)
                self._is_silent = True
                await asyncio.sleep(asked_wait(error) / SECOND_MS)
            else:
                self._heard_at, self._is_silent = self._clock.now(), False
            finally:
                self._waiting_since = None
        return not self.is_doubtful
