"""Who may not play, held in memory so that no command waits on a read to find out."""

from db import blocks
from db.boards import EVERYWHERE
from db.database import Database


class Blocks:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._pairs: set[tuple[int, int]] = set()

    async def load(self) -> None:
        self._pairs = await blocks.every(self._db)

    def scope_of(self, user_id: int, guild_id: int | None) -> int | None:
        """What bars the user here: `EVERYWHERE`, this server's id, or None if nothing does."""
        if (user_id, EVERYWHERE) in self._pairs:
            return EVERYWHERE
        return guild_id if (user_id, guild_id) in self._pairs else None

    async def change(self, user_id: int, scope: int, *, blocked: bool) -> None:
        await self._db.write(*blocks.set_blocked(user_id, scope, blocked=blocked))
        (self._pairs.add if blocked else self._pairs.discard)((user_id, scope))

    def forget(self, guild_id: int) -> None:
        """Once the server's rows are gone."""
        self._pairs = {pair for pair in self._pairs if pair[1] != guild_id}
