"""A cache of parsed runs (games), since parsing a save is slow and commands come in bursts.

An entry is used only while the database holds the same bytes. A revision number would not do: it
restarts after an erasure, and a restore brings old ones back.
"""

from collections import OrderedDict
from typing import NamedTuple

from db.runs import StoredPlayer
from game.core import Game
from game.state.copying import copy_record
from game.state.profile import Profile
from game.state.save import Save

MAX_RUNS = 1_100  # Far more runs than are in use at once, even with 100,000 daily players.
MAX_BYTES = 6 * 2**20  # Counted as stored. Parsed runs take six times as much memory.


class _Entry(NamedTuple):
    checksum: int
    size: int  # Of the stored save and profile together, in bytes.
    save: Save
    profile: Profile


class RunCache:
    """Committed games are never changed, so they are cached as they are and copied on a hit."""

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self._entries: OrderedDict[int, _Entry] = OrderedDict()
        self._free_bytes = max_bytes

    def find(self, stored: StoredPlayer) -> tuple[Save, Profile] | None:
        entry = self._entries.get(stored.run.user_id)
        if entry is None or entry.checksum != hash((stored.run.save, stored.profile)):
            return None
        return copy_record(entry.save), copy_record(entry.profile)

    def put(self, user_id: int, game: Game, save: bytes, profile: bytes) -> None:
        self.drop(user_id)
        size = len(save) + len(profile)
        self._entries[user_id] = _Entry(hash((save, profile)), size, game.save, game.profile)
        self._free_bytes -= size
        while self._free_bytes < 0 or len(self._entries) > MAX_RUNS:
            self.drop(next(iter(self._entries)))

    def drop(self, user_id: int) -> None:
        if entry := self._entries.pop(user_id, None):
            self._free_bytes += entry.size
