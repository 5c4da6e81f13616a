"""A rate limit that allows short bursts."""

from collections import OrderedDict

from bot.clock import Millis


class FloodLimit:
    """A token bucket for each user, stored as the time at which it will be full again."""

    def __init__(self, burst: int, per_second: int) -> None:
        self._ms_per_token = 1000 / per_second
        self._capacity_ms = burst * self._ms_per_token
        self._full_at: OrderedDict[int, float] = OrderedDict()

    def allows(self, user_id: int, now: Millis) -> bool:
        """Take a token from the user's bucket and return True, or return False if it is empty."""
        while self._full_at and next(iter(self._full_at.values())) <= now:
            self._full_at.popitem(last=False)  # A full bucket needs no entry.
        full_at = max(self._full_at.get(user_id, now), now) + self._ms_per_token
        if full_at - now > self._capacity_ms:
            return False
        self._full_at[user_id] = full_at
        self._full_at.move_to_end(user_id)
        return True
