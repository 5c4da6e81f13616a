"""Users banned by the bot's host or a server's admins, cached so no command waits for a read.

A ban's scope is a server's id, or `EVERYWHERE` for a ban by the host.
"""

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
        """Return the scope of the user's ban that applies in this server, or None."""
        if (user_id, EVERYWHERE) in self._bans:
            return EVERYWHERE
        return guild_id if (user_id, guild_id) in self._bans else None

    async def set_banned(self, user_id: int, scope: int, *, banned: bool) -> None:
        await self._db.write(*bans.set_banned(user_id, scope, banned=banned))
        (self._bans.add if banned else self._bans.discard)((user_id, scope))

    def forget(self, guild_id: int) -> None:
        """Drop a server's bans from the cache, after its rows have been deleted."""
        self._bans = {(user_id, scope) for user_id, scope in self._bans if scope != guild_id}
