"""Who may not play, in one server or `EVERYWHERE`."""

from db.boards import EVERYWHERE, WITHHELD
from db.database import Database
from db.servers import relist
from db.writer import Statement

_UNLIST = f"""
    DELETE FROM bests WHERE user_id = ?1 AND scope > {EVERYWHERE} AND ?2 IN ({EVERYWHERE}, scope)
"""
_BEST = "user_id, pace, board, challenge, value, tiebreak, at, run_uuid, digger, generation"


def set_blocked(user_id: int, guild_id: int, *, blocked: bool) -> list[Statement]:
    who = (user_id, guild_id)
    scopes = (EVERYWHERE, WITHHELD) if blocked else (WITHHELD, EVERYWHERE)
    moved = _move_bests(user_id, *scopes) if guild_id == EVERYWHERE else []
    if blocked:
        return [
            ("INSERT OR IGNORE INTO blocks (user_id, guild_id) VALUES (?, ?)", who),
            (_UNLIST, who),
            *moved,
        ]
    return [("DELETE FROM blocks WHERE user_id = ? AND guild_id = ?", who), *moved, relist(*who)]


def _move_bests(user_id: int, source: int, target: int) -> list[Statement]:
    """Copy and delete, because a restore runs this on old schemas too.

    Before schema 20, triggers counted each scope's rows and would miss an update of `scope`.
    """
    rows = "FROM bests WHERE user_id = ?1 AND scope = ?2"
    copy = f"INSERT INTO bests (scope, {_BEST}) SELECT ?3, {_BEST} {rows}"
    return [(copy, (user_id, source, target)), (f"DELETE {rows}", (user_id, source))]


async def every(db: Database) -> set[tuple[int, int]]:
    """Pairs of a user's id and a server's."""
    return set(await db.search("SELECT user_id, guild_id FROM blocks"))


async def ids_in(db: Database, guild_id: int) -> list[int]:
    rows = await db.search("SELECT user_id FROM blocks WHERE guild_id = ?", (guild_id,))
    return [user_id for (user_id,) in rows]
