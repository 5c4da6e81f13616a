"""A limit on each player's rate of commands, far above what a person reaches."""

from collections import OrderedDict

from bot.clock import Millis


class FloodLimit:
    """A token bucket per player, kept as the moment at which it will be full again."""

    def __init__(self, burst: int, per_second: int) -> None:
        self._cost = 1000 / per_second
        self._credit = burst * self._cost
        self._full_at: OrderedDict[int, float] = OrderedDict()

    def allows(self, user_id: int, now: Millis) -> bool:
        while self._full_at and next(iter(self._full_at.values())) <= now:
            self._full_at.popitem(last=False)
        full_at = max(self._full_at.get(user_id, now), now) + self._cost
        if full_at - now > self._credit:
            return False
        self._full_at[user_id] = full_at
        self._full_at.move_to_end(user_id)
        return True
