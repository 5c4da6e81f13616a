"""The queue of channel posts. A row is one message, which is sent once and then edited."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic_core import to_json

from db.database import Database
from db.writer import Statement

CLOSING = "closing"
"""The kind of a row that stands for the last edit of a message that was left behind.

Its number is the message's id, and it keeps its own channel, whatever the server now uses.
"""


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
    channel_changes: int
    """How often the server's channel had been moved, stopped or lost when this was read."""


_ONE = "guild_id = ?1 AND kind = ?2 AND number = ?3"
_CHANGES = "(SELECT channel_changes FROM servers WHERE guild_id = ?1)"
_CLOSE = f"""
    INSERT INTO posts (guild_id, kind, number, channel_id, message_id, due_at)
    SELECT ?1, '{CLOSING}', ?3, ?2, ?3, 0 FROM servers WHERE guild_id = ?1 AND {{when}}
    ON CONFLICT DO NOTHING
"""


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


async def due(db: Database, now: int, limit: int, busy_channels: Iterable[int] = ()) -> list[Owed]:
    sql = f"""
        SELECT guild_id, kind, number, asked, attempts,
            iif(kind = '{CLOSING}', posts.channel_id, servers.channel_id) AS channel,
            iif(kind = '{CLOSING}' OR posts.channel_id = servers.channel_id, message_id, NULL),
            digest, channel_changes
        FROM posts CROSS JOIN servers USING (guild_id)
        WHERE due_at <= ? AND channel NOT IN (SELECT value FROM json_each(?))
        ORDER BY due_at LIMIT ?
    """
    busy = to_json([*busy_channels]).decode()
    return [Owed(*row) for row in await db.search(sql, (now, busy, limit))]


async def next_due_at(db: Database) -> int | None:
    rows = await db.search("SELECT min(due_at) FROM posts WHERE due_at IS NOT NULL")
    moment: int | None = rows[0][0]
    return moment


def attempt(post: Owed, again_at: int) -> Statement:
    """Stored before the send, so that not even a kill brings the next one sooner."""
    sql = f"UPDATE posts SET due_at = ?4, rests_until = ?4, attempts = ?5 WHERE {_ONE}"
    return sql, (*post[:3], again_at, post.attempts + 1)


def sent(post: Owed, message_id: int, digest: int | None, rests_until: int) -> list[Statement]:
    """With no digest, what the message shows is unknown, and it stays due.

    If the server changed its channel during the send, the message is closed instead.
    """
    sql = f"""
        UPDATE posts SET channel_id = ?4, message_id = ?5, digest = ?6, rests_until = ?7,
            attempts = 0, due_at = iif(asked = ?8 AND ?6 IS NOT NULL, NULL, ?7)
        WHERE {_ONE} AND {_CHANGES} = ?9
    """
    shown = post.channel_id, message_id, digest, rests_until
    left_behind = _CLOSE.format(when="channel_changes != ?4")
    return [
        (sql, (*post[:3], *shown, post.asked, post.channel_changes)),
        (left_behind, (post.guild_id, post.channel_id, message_id, post.channel_changes)),
    ]


def close(post: Owed) -> list[Statement]:
    """Queue the last edit of the post's message, if it has one."""
    if post.kind == CLOSING or not post.message_id:
        return []
    return [(_CLOSE.format(when="true"), (post.guild_id, post.channel_id, post.message_id))]


def lose_channel(post: Owed) -> Statement:
    """Unless the server has chosen another since the post was read."""
    sql = "UPDATE servers SET channel_lost = 1 WHERE guild_id = ? AND channel_changes = ?"
    return sql, (post.guild_id, post.channel_changes)


def unchanged(post: Owed) -> Statement:
    return f"UPDATE posts SET due_at = NULL WHERE {_ONE} AND asked = ?4", post[:4]


def drop(post: Owed) -> Statement:
    return f"DELETE FROM posts WHERE {_ONE}", post[:3]
