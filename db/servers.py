"""Each Discord server's settings, its members, and which of them are on its leaderboards.

A member is on a server's boards when their global rows of `bests` (scope 0) have been copied with
the server's id as the scope. The chronicle is the server's daily news post.
Times are in milliseconds since 1970. A `Statement` is SQL that the caller must still commit.
"""

from dataclasses import dataclass, fields

from db import boards, sightings
from db.database import Database
from db.writer import SCRUB, Statement


@dataclass(slots=True)
class Server:
    guild_id: int
    private: bool = False  # Whether every reply there is shown only to the player who asked.
    channel_id: int | None = None  # Where the chronicle and the bot's other posts go.
    channel_lost: bool = False  # Discord refused a post. None is tried until a channel is chosen.
    chronicled_at: int = 0  # The moment up to which the chronicle has reported.
    chronicle_hour: int | None = None  # In UTC. None means when the daily job runs.
    is_set_up: bool = False  # Whether an admin has finished the guided set-up.
    named: bool = False  # Whether the ranking of servers may show this server's name.


_SELECT = f"SELECT {', '.join(field.name for field in fields(Server))} FROM servers"


async def read(db: Database, guild_id: int) -> Server:
    rows = await db.look_up(f"{_SELECT} WHERE guild_id = ?", guild_id)
    return Server(**rows[0]) if rows else Server(guild_id)


async def private_ids(db: Database) -> set[int]:
    return set(await db.search_column("SELECT guild_id FROM servers WHERE private"))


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
    """Set or unset the channel for posts. If no chronicle has begun, it begins at `news_since`."""
    sql = """
        INSERT INTO servers (guild_id, channel_id, chronicled_at) VALUES (?1, ?2, ?3)
        ON CONFLICT DO UPDATE
        SET channel_id = ?2, channel_lost = 0, chronicled_at = iif(chronicled_at, chronicled_at, ?3)
    """
    return sql, (guild_id, channel_id, news_since)


def forget(guild_id: int) -> list[Statement]:
    """Erase everything about a server, and scrub it off the disk."""
    tables = "members", "hidden", "blocks", "holds", "undecided_seasons", "sightings", "servers"
    return [
        ("DELETE FROM bests WHERE scope = ?", (guild_id,)),
        *((f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,)) for table in tables),
        SCRUB,
    ]


_STORE_MEMBER = """
    INSERT INTO members (user_id, guild_id, name, checked_at)
    SELECT user_id, ?2, ?3, ?4 FROM runs WHERE user_id = ?1
    ON CONFLICT DO UPDATE SET name = ?3, checked_at = ?4
"""
_COPY_BESTS = f"""
    INSERT INTO bests (scope, {boards.BEST_COLUMNS})
    SELECT guild_id, {boards.BEST_COLUMNS} FROM listed CROSS JOIN bests USING (user_id)
    WHERE user_id = ?1 AND ?2 IN (0, guild_id) AND scope = 0
        AND {boards.counts_in_server("board", "challenge")}
    ON CONFLICT DO NOTHING
"""
_REMOVE_FROM_BOARDS = "DELETE FROM bests WHERE user_id = ? AND scope = ?"


def add_to_boards(user_id: int, guild_id: int) -> Statement:
    """Put a player on a server's boards, unless hidden or banned. `guild_id` 0 means all theirs."""
    return _COPY_BESTS, (user_id, guild_id)


def record_member(user_id: int, guild_id: int, name: str, at: int) -> list[Statement]:
    store = _STORE_MEMBER, (user_id, guild_id, name, at)
    return [store, add_to_boards(user_id, guild_id), sightings.mark_used(guild_id, at)]


def remove_member(user_id: int, guild_id: int) -> list[Statement]:
    who = (user_id, guild_id)
    return [
        ("DELETE FROM members WHERE user_id = ? AND guild_id = ?", who),
        (_REMOVE_FROM_BOARDS, who),
    ]


def drop_old_names(guild_id: int, seen_before: int) -> Statement:
    """Blank the names of members who may have left. A name returns when its member plays again."""
    sql = "UPDATE members SET name = '' WHERE guild_id = ? AND checked_at < ? AND name != ''"
    return sql, (guild_id, seen_before)


def set_hidden(user_id: int, guild_id: int, *, hidden: bool) -> list[Statement]:
    """Take a player off the server's leaderboards, as its admins may, or put them back."""
    who = (user_id, guild_id)
    if hidden:
        return [
            ("INSERT OR IGNORE INTO hidden (user_id, guild_id) VALUES (?, ?)", who),
            (_REMOVE_FROM_BOARDS, who),
        ]
    return [("DELETE FROM hidden WHERE user_id = ? AND guild_id = ?", who), add_to_boards(*who)]


async def hidden_ids(db: Database, guild_id: int) -> list[int]:
    return await db.search_column("SELECT user_id FROM hidden WHERE guild_id = ?", (guild_id,))
