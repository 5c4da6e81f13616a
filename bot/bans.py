"""Users banned by the host or by a server's admins, cached so no command waits for a read."""

from db import bans
from db.boards import EVERYWHERE
from db.database import Database


class Bans:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._bans: set[tuple[int, int]] = set()  # Each is a user id and a scope.

    async def load(self) -> None:
        self._bans = await bans.all_bans(self._db)

    def scope_of(self, user_id: int, guild_id: int | None) -> int | None:
        """Return the ban that applies here: `EVERYWHERE`, this server's id, or None."""
        if (user_id, EVERYWHERE) in self._bans:
            return EVERYWHERE
        return guild_id if (user_id, guild_id) in self._bans else None

    async def set_banned(self, user_id: int, scope: int, *, banned: bool) -> None:
        await self._db.write(*bans.set_banned(user_id, scope, banned=banned))
        (self._bans.add if banned else self._bans.discard)((user_id, scope))

    def forget(self, guild_id: int) -> None:
        """Drop a server's bans from the cache, after its rows have been deleted."""
        self._bans = {ban for ban in self._bans if ban[1] != guild_id}
