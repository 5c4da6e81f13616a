"""The runs of those who are playing now, kept parsed from one turn of a visit to the next."""

from collections import OrderedDict
from typing import NamedTuple

from db.runs import Stored
from game.core import Game
from game.state.forks import fork_profile, fork_run
from game.state.profile import Profile
from game.state.save import Save

MOST_RUNS = 1_100
"""Far more than are in the middle of a visit with 100,000 daily players."""
MOST_BYTES = 6 * 2**20
"""Of the stored bytes, against a crowd of long lines. Parsed, they take six times as much."""


class _Kept(NamedTuple):
    stamp: int
    size: int
    save: Save
    profile: Profile


class Recent:
    """A run is found only while the database holds the very bytes that it was stored as.

    A revision would not do: it starts again after an erasure, and a restore brings old ones back.
    What a turn has committed is only read from then on, so it is kept as it is, and forked for
    the next.
    """

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._kept: OrderedDict[int, _Kept] = OrderedDict()
        self._room = most_bytes

    def find(self, stored: Stored) -> tuple[Save, Profile] | None:
        kept = self._kept.get(stored.run.user_id)
        if kept is None or kept.stamp != hash((stored.run.save, stored.profile)):
            return None
        return fork_run(kept.save), fork_profile(kept.profile)

    def keep(self, user_id: int, game: Game, save: bytes, profile: bytes) -> None:
        self.drop(user_id)
        size = len(save) + len(profile)
        self._kept[user_id] = _Kept(hash((save, profile)), size, game.save, game.profile)
        self._room -= size
        while self._room < 0 or len(self._kept) > MOST_RUNS:
            self.drop(next(iter(self._kept)))

    def drop(self, user_id: int) -> None:
        if kept := self._kept.pop(user_id, None):
            self._room += kept.size
