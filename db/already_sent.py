"""Keeps a restore from repeating, or losing track of, what the bot has already done in Discord.

That is: posts that it keeps editing, prize roles that it has given, and chronicles (each server's
daily news post). A restore replaces the `present` database with a backup. The backup is not
migrated, so the SQL here must work on every released schema. In it, `due_at = 1` means at once.
"""

import sqlite3
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from db import carried, chronicles, file, posts

# A chronicle reports what came after `chronicled_at`, so moving that up to now skips it.
# `lead` is the bot's clock minus the system's, in milliseconds. A tick is a run of the daily job.
_SKIP_CHRONICLE = """
    UPDATE servers
    SET chronicled_at = max(chronicled_at, :now + coalesce((SELECT lead FROM heartbeat), 0)) {also}
    WHERE channel_id AND {where}
"""
_TICK_UNFINISHED = "NOT EXISTS (SELECT 1 FROM ticks WHERE date = :date AND finished_at)"
_IS_BEING_SENT = f"kind = '{chronicles.KIND}' AND (due_at <= :now OR attempts)"
_SKIP_CHRONICLE_AT_HOUR = _SKIP_CHRONICLE.format(
    also=", chronicle_number = max(chronicle_number, :number)",
    where=f"""chronicle_hour IS :hour AND (
        {_TICK_UNFINISHED} OR guild_id IN (SELECT guild_id FROM posts WHERE {_IS_BEING_SENT})
    )""",
)
_LIVE_POSTS = f"""
    SELECT guild_id, kind, number, channel_id, message_id FROM posts
    WHERE message_id AND kind != '{chronicles.KIND}'
"""
_KEEP_EDITING = f"""
    INSERT OR REPLACE INTO posts (guild_id, kind, number, channel_id, message_id, due_at)
    SELECT guild_id, :kind, :number, channel_id, :message_id, 1 FROM servers
    WHERE guild_id = :guild_id AND channel_id = :channel_id AND NOT channel_lost
        AND :kind != '{posts.CLOSING}'
"""
# A closing post is the last edit of a message that the bot abandons.
_CLOSE_IF_NOT_KEPT = f"""
    INSERT OR IGNORE INTO posts (guild_id, kind, number, channel_id, message_id, due_at)
    SELECT guild_id, '{posts.CLOSING}', :message_id, :channel_id, :message_id, 1 FROM servers
    WHERE guild_id = :guild_id
        AND NOT EXISTS (SELECT 1 FROM posts WHERE guild_id = :guild_id AND message_id = :message_id)
"""
_FORMER_HOLDERS = "former_prize_holders", "guild_id, user_id, role_id"  # Table and columns.


class RoleHolder(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int


class Sent(NamedTuple):
    live_posts: list[dict[str, object]]  # Messages that the bot still edits.
    role_holders: set[RoleHolder]  # Users who still have a prize role that the bot gave them.


def read(present: sqlite3.Connection) -> Sent:
    live_posts = present.execute(_LIVE_POSTS) if file.columns(present, "posts") else []
    former_holders = {RoleHolder(**row) for row in carried.read(present, *_FORMER_HOLDERS)}
    return Sent([dict(row) for row in live_posts], _current_holders(present) | former_holders)


def apply(sent: Sent, backup: sqlite3.Connection) -> None:
    """Update the backup, so that no live post is sent twice and roles can still be taken back."""
    if file.columns(backup, "posts"):
        backup.executemany(_KEEP_EDITING, sent.live_posts)
    if "channel_changes" in file.columns(backup, "servers"):
        backup.executemany(_CLOSE_IF_NOT_KEPT, sent.live_posts)
    unknown_holders = sent.role_holders - _current_holders(backup)
    for holder in unknown_holders:
        backup.execute("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (holder.guild_id,))
    carried.add(backup, *_FORMER_HOLDERS, unknown_holders)


def _current_holders(connection: sqlite3.Connection) -> set[RoleHolder]:
    if not file.columns(connection, "prize_roles"):
        return set()
    sql = "SELECT guild_id, user_id, held_role_id AS role_id FROM prize_roles WHERE user_id"
    return {RoleHolder(**row) for row in connection.execute(sql)}


def skip_chronicles(backup: sqlite3.Connection, now: datetime, daily_tick: time) -> None:
    """Skip each server's latest chronicle, unless the backup shows that it was already sent.

    It may have gone out after the backup. `daily_tick` is when the daily job queues the chronicles.
    """
    if row := backup.execute("SELECT at - lead AS unix_ms FROM heartbeat").fetchone():
        now = max(now, datetime.fromtimestamp(row["unix_ms"] / 1000, UTC))  # `now` may be behind.
    tick_time = timedelta(hours=daily_tick.hour, minutes=daily_tick.minute)

    def parameters(chronicle_hour: int | None) -> dict[str, object]:
        """Describe the latest chronicle of servers with this UTC hour. None means the tick's."""
        send_time = tick_time if chronicle_hour is None else timedelta(hours=chronicle_hour)
        # A chronicle sent earlier in the day than the tick was queued by the previous day's tick.
        tick = now - send_time - timedelta(days=send_time < tick_time)
        ms = int(now.timestamp() * 1000)
        return {"now": ms, "hour": chronicle_hour, "date": f"{tick:%F}", "number": tick.toordinal()}

    if not file.columns(backup, "leaders"):  # This schema is from before servers chose an hour.
        backup.execute(_SKIP_CHRONICLE.format(also="", where=_TICK_UNFINISHED), parameters(None))
        return
    backup.executemany(_SKIP_CHRONICLE_AT_HOUR, map(parameters, [None, *range(24)]))
    backup.execute(f"DELETE FROM posts WHERE {_IS_BEING_SENT}", parameters(None))
    # Forget who led those servers' boards, so that no new leader is announced a second time.
    skipped = "SELECT guild_id FROM servers WHERE chronicled_at >= :now"
    backup.execute(f"DELETE FROM leaders WHERE guild_id IN ({skipped})", parameters(None))
