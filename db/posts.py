"""The queue of posts in servers' channels. A row is one message, sent once and then edited.

A row is keyed by its server, its kind and the number of its subject. Its `due_at` is null while the
message is up to date, and `rests_until` is the earliest time at which it may be sent or edited.
Times are in milliseconds since 1970.
"""

from collections.abc import Iterable
from typing import NamedTuple

from db.database import Database, as_json
from db.writer import Statement

# The kind of row that queues a last edit to a message which will no longer be updated, as when the
# server changes its channel. The row's number is the message's id, and its channel is the old one.
CLOSING = "closing"


class DuePost(NamedTuple):
    guild_id: int
    kind: str
    number: int
    asked: int  # Counts the calls of `request`, so that one made during a send is noticed.
    attempts: int  # Tries since the last success.
    channel_id: int
    message_id: int | None  # None unless the message exists in that channel.
    digest: int | None  # A hash of the text and buttons that were last sent.
    channel_changes: int  # How often the server's channel had been changed, unset or lost.


_THIS_POST = "guild_id = :guild_id AND kind = :kind AND number = :number"
_QUEUE_CLOSING = f"""
    INSERT OR IGNORE INTO posts (guild_id, kind, number, channel_id, message_id, due_at)
    SELECT guild_id, '{CLOSING}', :message_id, :channel_id, :message_id, 0 FROM servers
    WHERE guild_id = :guild_id
"""


def request(guild_id: int, kind: str, number: int, at: int) -> Statement:
    """Queue a message to be sent or brought up to date, if the server has a channel.

    Commit this with the change that it shows. The earliest `at` goes first, so 0 jumps the queue.
    """
    sql = """
        INSERT INTO posts (guild_id, kind, number, due_at)
        SELECT ?1, ?2, ?3, ?4 FROM servers WHERE guild_id = ?1 AND channel_id AND NOT channel_lost
        ON CONFLICT DO UPDATE
        SET due_at = max(rests_until, min(coalesce(due_at, ?4), ?4)), asked = asked + 1
    """
    return sql, (guild_id, kind, number, at)


async def due(
    db: Database, now: int, limit: int, busy_channels: Iterable[int] = ()
) -> list[DuePost]:
    channel = f"iif(kind = '{CLOSING}', posts.channel_id, servers.channel_id)"
    sql = f"""
        SELECT guild_id, kind, number, asked, attempts, {channel} AS channel_id,
            iif(posts.channel_id = {channel}, message_id, NULL) AS message_id,
            digest, channel_changes
        FROM posts CROSS JOIN servers USING (guild_id)
        WHERE due_at <= ? AND {channel} NOT IN (SELECT value FROM json_each(?))
        ORDER BY due_at LIMIT ?
    """
    return [DuePost(**row) for row in await db.search(sql, (now, as_json(busy_channels), limit))]


async def next_due_at(db: Database) -> int | None:
    return await db.search_value("SELECT min(due_at) FROM posts WHERE due_at IS NOT NULL")


def mark_attempt(post: DuePost, retry_at: int) -> Statement:
    """Count an attempt. Commit this before the send, so that a crash cannot hasten the retry."""
    sql = f"""
        UPDATE posts SET due_at = :retry_at, rests_until = :retry_at, attempts = :attempts + 1
        WHERE {_THIS_POST}
    """
    return sql, post._asdict() | {"retry_at": retry_at}


def mark_sent(
    post: DuePost, message_id: int, digest: int | None, rests_until: int
) -> list[Statement]:
    """Record a send. With no digest, what the message shows is unknown, and the post stays due.

    If the server changed its channel during the send, the message's closing edit is queued instead.
    """
    update = f"""
        UPDATE posts SET channel_id = :channel_id, message_id = :message_id, digest = :digest,
            rests_until = :rests_until, attempts = 0,
            due_at = iif(asked = :asked AND :digest IS NOT NULL, NULL, :rests_until)
        WHERE {_THIS_POST}
            AND (SELECT channel_changes FROM servers WHERE guild_id = :guild_id) = :channel_changes
    """
    close_if_moved = f"{_QUEUE_CLOSING} AND channel_changes != :channel_changes"
    result = {"message_id": message_id, "digest": digest, "rests_until": rests_until}
    return [(sql, post._asdict() | result) for sql in (update, close_if_moved)]


def queue_closing_edit(post: DuePost) -> list[Statement]:
    return [(_QUEUE_CLOSING, post._asdict())] if post.message_id and post.kind != CLOSING else []


def mark_channel_lost(post: DuePost) -> Statement:
    """Mark the server's channel as unusable, unless it has changed since the post was read."""
    sql = "UPDATE servers SET channel_lost = 1 WHERE guild_id = ? AND channel_changes = ?"
    return sql, (post.guild_id, post.channel_changes)


def mark_unchanged(post: DuePost) -> Statement:
    """Mark the post as up to date, unless it was requested again since it was read."""
    return f"UPDATE posts SET due_at = NULL WHERE {_THIS_POST} AND asked = :asked", post._asdict()


def drop(post: DuePost) -> Statement:
    return f"DELETE FROM posts WHERE {_THIS_POST}", post._asdict()
