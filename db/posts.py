"""The queue of channel posts. A row is one message, which is sent once and then edited."""

from typing import NamedTuple

from db.database import Database
from db.writer import Statement


class Owed(NamedTuple):
    guild_id: int
    kind: str
    number: int
    asked: int
    attempts: int
    channel_id: int
    message_id: int | None
    """None unless it stands in the channel that the server now uses."""
    digest: int | None


_ONE = "guild_id = ?1 AND kind = ?2 AND number = ?3"


def request(guild_id: int, kind: str, number: int, at: int) -> Statement:
    """Have a message sent or brought up to date, if the server has a channel.

    Commit it with the change that it shows. The earliest `at` goes first, so 0 jumps the queue.
    """
    sql = """
        INSERT INTO posts (guild_id, kind, number, due_at)
        SELECT ?1, ?2, ?3, ?4 FROM servers WHERE guild_id = ?1 AND channel_id AND NOT channel_lost
        ON CONFLICT DO UPDATE
        SET due_at = max(rests_until, min(coalesce(due_at, ?4), ?4)), asked = asked + 1
    """
    return sql, (guild_id, kind, number, at)


async def due(db: Database, now: int, limit: int) -> list[Owed]:
    sql = """
        SELECT guild_id, kind, number, asked, attempts, servers.channel_id,
            iif(posts.channel_id = servers.channel_id, message_id, NULL), digest
        FROM posts CROSS JOIN servers USING (guild_id) WHERE due_at <= ? ORDER BY due_at LIMIT ?
    """
    return [Owed(*row) for row in await db.search(sql, (now, limit))]


async def next_due_at(db: Database) -> int | None:
    rows = await db.search("SELECT min(due_at) FROM posts WHERE due_at IS NOT NULL")
    moment: int | None = rows[0][0]
    return moment


def attempt(post: Owed, again_at: int) -> Statement:
    """Stored before the send, so that not even a kill brings the next one sooner."""
    sql = f"UPDATE posts SET due_at = ?4, rests_until = ?4, attempts = ?5 WHERE {_ONE}"
    return sql, (*post[:3], again_at, post.attempts + 1)


def sent(post: Owed, message_id: int, digest: int | None, rests_until: int) -> Statement:
    """With no digest, what the message shows is unknown, and it stays due."""
    sql = f"""
        UPDATE posts SET channel_id = ?4, message_id = ?5, digest = ?6, rests_until = ?7,
            attempts = 0, due_at = iif(asked = ?8 AND ?6 IS NOT NULL, NULL, ?7)
        WHERE {_ONE}
    """
    return sql, (*post[:3], post.channel_id, message_id, digest, rests_until, post.asked)


def unchanged(post: Owed) -> Statement:
    return f"UPDATE posts SET due_at = NULL WHERE {_ONE} AND asked = ?4", post[:4]


def drop(post: Owed) -> Statement:
    return f"DELETE FROM posts WHERE {_ONE}", post[:3]
