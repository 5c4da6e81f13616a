"""Bans, stored in the table `blocks`: who may not play in one server, or `EVERYWHERE`.

A ban also takes the player's scores (`bests`) off the leaderboards. Their rows for servers are only
copies and are deleted. Their global rows move to a scope that no board shows, until the ban ends.
"""

from db.boards import BANNED_SCOPE, BEST_COLUMNS, EVERYWHERE
from db.database import Database
from db.servers import add_to_boards
from db.writer import Statement

_DELETE_SERVER_BESTS = f"""
    DELETE FROM bests WHERE user_id = ?1 AND scope > {EVERYWHERE} AND ?2 IN ({EVERYWHERE}, scope)
"""


def set_banned(user_id: int, guild_id: int, *, banned: bool) -> list[Statement]:
    who = (user_id, guild_id)
    scopes = (EVERYWHERE, BANNED_SCOPE) if banned else (BANNED_SCOPE, EVERYWHERE)
    moved = _move_bests(user_id, *scopes) if guild_id == EVERYWHERE else []
    if banned:
        return [
            ("INSERT OR IGNORE INTO blocks (user_id, guild_id) VALUES (?, ?)", who),
            (_DELETE_SERVER_BESTS, who),
            *moved,
        ]
    return [
        ("DELETE FROM blocks WHERE user_id = ? AND guild_id = ?", who),
        *moved,
        add_to_boards(*who),
    ]


def _move_bests(user_id: int, source: int, target: int) -> list[Statement]:
    """Move the rows between scopes by copy and delete, since a restore runs this on old schemas.

    Before schema 20, triggers counted each scope's rows and would miss an update of `scope`.
    """
    rows = "FROM bests WHERE user_id = ?1 AND scope = ?2"
    copy = f"INSERT INTO bests (scope, {BEST_COLUMNS}) SELECT ?3, {BEST_COLUMNS} {rows}"
    return [(copy, (user_id, source, target)), (f"DELETE {rows}", (user_id, source))]


async def all_bans(db: Database) -> set[tuple[int, int]]:
    """Return every ban as a pair of a user's id and a server's id."""
    rows = await db.search("SELECT user_id, guild_id FROM blocks")
    return {(row["user_id"], row["guild_id"]) for row in rows}


async def banned_user_ids(db: Database, guild_id: int) -> list[int]:
    return await db.search_column("SELECT user_id FROM blocks WHERE guild_id = ?", (guild_id,))
