"""Bans, stored in the table `blocks`: who may not play in one server, or `EVERYWHERE`.

A ban also takes the player's scores (`bests`) off the leaderboards. A score's `scope` is a server's
id, or `EVERYWHERE` (0) for the global board. A server's rows are only copies, and are deleted. In a
ban everywhere, the global rows move to `BANNED_SCOPE` (-1), which no board shows, until it ends.
"""

from db.boards import BANNED_SCOPE, BEST_COLUMNS, EVERYWHERE
from db.database import Database
from db.servers import add_to_boards
from db.writer import Statement

# Deletes the scores of user ?1 in server ?2, or in every server if ?2 is `EVERYWHERE`.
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
    """Copy and delete, since the counting triggers of old backups miss an update of `scope`."""
    rows = "FROM bests WHERE user_id = ?1 AND scope = ?2"
    copy = f"INSERT INTO bests (scope, {BEST_COLUMNS}) SELECT ?3, {BEST_COLUMNS} {rows}"
    return [(copy, (user_id, source, target)), (f"DELETE {rows}", (user_id, source))]


async def all_bans(db: Database) -> set[tuple[int, int]]:
    rows = await db.search("SELECT user_id, guild_id FROM blocks")
    return {(row["user_id"], row["guild_id"]) for row in rows}


async def banned_user_ids(db: Database, guild_id: int) -> list[int]:
    """Return the users with a ban for this `guild_id`. A ban `EVERYWHERE` is a separate one."""
    return await db.search_column("SELECT user_id FROM blocks WHERE guild_id = ?", (guild_id,))
