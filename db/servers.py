"""Each server's settings, and who is on its boards."""

from dataclasses import dataclass, fields

from db import boards, sightings
from db.database import Database
from db.writer import SCRUB, Statement


@dataclass(slots=True)
class Server:
    guild_id: int
    private: bool = False
    channel_id: int | None = None
    """Where the chronicle goes."""
    channel_lost: bool = False
    """Discord refused the last chronicle, and none is tried until a channel is chosen again."""
    chronicled_at: int = 0
    chronicle_hour: int | None = None
    """In UTC. None is at the daily tick."""
    is_set_up: bool = False
    named: bool = False
    """Its admin lets the ranking of Holds name it."""


_SELECT = f"SELECT {', '.join(field.name for field in fields(Server))} FROM servers"


async def read(db: Database, guild_id: int) -> Server:
    rows = await db.look_up(f"{_SELECT} WHERE guild_id = ?", guild_id)
    return Server(*rows[0]) if rows else Server(guild_id)


async def private_ids(db: Database) -> set[int]:
    return {found for (found,) in await db.search("SELECT guild_id FROM servers WHERE private")}


def set_private(guild_id: int, *, private: bool) -> Statement:
    return _set(guild_id, "private", private)


def set_named(guild_id: int, *, named: bool) -> Statement:
    return _set(guild_id, "named", named)


def set_chronicle_hour(guild_id: int, hour: int | None) -> Statement:
    return _set(guild_id, "chronicle_hour", hour)


def finish_set_up(guild_id: int) -> Statement:
    return _set(guild_id, "is_set_up", True)


def _set(guild_id: int, column: str, value: int | None) -> Statement:
    sql = f"""
        INSERT INTO servers (guild_id, {column}) VALUES (?1, ?2)
        ON CONFLICT DO UPDATE SET {column} = ?2
    """
    return sql, (guild_id, value)


def set_channel(guild_id: int, channel_id: int | None, news_since: int) -> Statement:
    sql = """
        INSERT INTO servers (guild_id, channel_id, chronicled_at) VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE
        SET channel_id = ?2, channel_lost = 0, chronicled_at = iif(chronicled_at, chronicled_at, ?3)
    """
    return sql, (guild_id, channel_id, news_since)


def forget(guild_id: int) -> list[Statement]:
    erased: list[Statement] = [
        (f"DELETE FROM {table} WHERE {column} = ?", (guild_id,))
        for table, column in [
            ("bests", "scope"),
            ("members", "guild_id"),
            ("hidden", "guild_id"),
            ("blocks", "guild_id"),
            ("holds", "guild_id"),
            ("undecided_seasons", "guild_id"),
            ("sightings", "guild_id"),
            ("servers", "guild_id"),
        ]
    ]
    return [*erased, SCRUB]


_SEEN = """
    INSERT INTO members (user_id, guild_id, name, checked_at)
    SELECT user_id, ?2, ?3, ?4 FROM runs WHERE user_id = ?1
    ON CONFLICT DO UPDATE SET name = ?3, checked_at = ?4
"""
_LIST = f"""
    INSERT INTO bests (
        user_id, scope, pace, board, challenge, value, tiebreak, at, run_uuid, digger, generation
    )
    SELECT user_id, guild_id, pace, board, challenge, value, tiebreak, at, run_uuid, digger,
        generation
    FROM listed CROSS JOIN bests USING (user_id)
    WHERE user_id = ?1 AND ?2 IN (0, guild_id) AND scope = 0
        AND {boards.counts_in_server("board", "challenge")}
    ON CONFLICT DO NOTHING
"""
_UNLIST = "DELETE FROM bests WHERE user_id = ? AND scope = ?"


def relist(user_id: int, guild_id: int) -> Statement:
    """Put a player on a server's boards, or with 0 on all their servers', where they may be."""
    return _LIST, (user_id, guild_id)


def member_seen(user_id: int, guild_id: int, name: str, at: int) -> list[Statement]:
    seen = _SEEN, (user_id, guild_id, name, at)
    return [seen, relist(user_id, guild_id), sightings.used(guild_id, at)]


def member_left(user_id: int, guild_id: int) -> list[Statement]:
    who = (user_id, guild_id)
    return [("DELETE FROM members WHERE user_id = ? AND guild_id = ?", who), (_UNLIST, who)]


def drop_old_names(guild_id: int, seen_before: int) -> Statement:
    """For members who may have left. Their scores stay, and the name returns when they play."""
    sql = "UPDATE members SET name = '' WHERE guild_id = ? AND checked_at < ? AND name != ''"
    return sql, (guild_id, seen_before)


def set_hidden(user_id: int, guild_id: int, *, hidden: bool) -> list[Statement]:
    who = (user_id, guild_id)
    if hidden:
        return [
            ("INSERT OR IGNORE INTO hidden (user_id, guild_id) VALUES (?, ?)", who),
            (_UNLIST, who),
        ]
    return [("DELETE FROM hidden WHERE user_id = ? AND guild_id = ?", who), relist(*who)]


async def hidden_ids(db: Database, guild_id: int) -> list[int]:
    rows = await db.search("SELECT user_id FROM hidden WHERE guild_id = ?", (guild_id,))
    return [user_id for (user_id,) in rows]
