"""Keeps a restore from repeating, or losing track of, what the bot has already done in Discord.

The backup keeps its schema, so the SQL here must work on every released one.
"""

import sqlite3
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from db import carried, chronicles, file, posts

_SKIP = """
    UPDATE servers
    SET chronicled_at = max(chronicled_at, :now + coalesce((SELECT lead FROM heartbeat), 0)) {more}
    WHERE channel_id AND {which}
"""
_TICK_UNFINISHED = "NOT EXISTS (SELECT 1 FROM ticks WHERE date = :date AND finished_at)"
_UNDER_WAY = f"kind = '{chronicles.KIND}' AND (due_at <= :now OR attempts)"
_SKIP_AT_ITS_HOUR = _SKIP.format(
    more=", chronicle_number = max(chronicle_number, :number)",
    which=f"""chronicle_hour IS :hour
        AND ({_TICK_UNFINISHED} OR guild_id IN (SELECT guild_id FROM posts WHERE {_UNDER_WAY}))""",
)
_STANDING = f"""
    SELECT guild_id, kind, number, channel_id, message_id FROM posts
    WHERE message_id AND kind != '{chronicles.KIND}'
"""
_ADOPT = f"""
    INSERT OR REPLACE INTO posts (guild_id, kind, number, channel_id, message_id, due_at)
    SELECT ?1, ?2, ?3, ?4, ?5, 1 FROM servers
    WHERE guild_id = ?1 AND channel_id = ?4 AND NOT channel_lost AND ?2 != '{posts.CLOSING}'
"""
_CLOSE_THE_REST = f"""
    INSERT OR IGNORE INTO posts (guild_id, kind, number, channel_id, message_id, due_at)
    SELECT ?1, '{posts.CLOSING}', ?5, ?4, ?5, 1 FROM servers
    WHERE guild_id = ?1 AND NOT EXISTS (SELECT 1 FROM posts WHERE guild_id = ?1 AND message_id = ?5)
"""
_FORMER_HOLDERS = "former_prize_holders", "guild_id, user_id, role_id"


class Sent(NamedTuple):
    live_posts: list[tuple[int, str, int, int, int]]
    """The server, kind, number, channel and message of each."""
    role_holders: set[tuple[int, int, int]]
    """The server, user and role of each prize role that was given and not yet taken back."""


def read(present: sqlite3.Connection) -> Sent:
    live_posts = present.execute(_STANDING).fetchall() if file.columns(present, "posts") else []
    return Sent(live_posts, {*_winners_holding(present), *carried.read(present, *_FORMER_HOLDERS)})


def apply(sent: Sent, backup: sqlite3.Connection) -> None:
    """Live messages will be edited and not sent twice, and roles can still be taken back."""
    if file.columns(backup, "posts"):
        backup.executemany(_ADOPT, sent.live_posts)
    if "channel_changes" in file.columns(backup, "servers"):
        backup.executemany(_CLOSE_THE_REST, sent.live_posts)
    unknown = sent.role_holders - _winners_holding(backup)
    guild_ids = [(guild_id,) for guild_id, _, _ in unknown]
    backup.executemany("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", guild_ids)
    carried.add(backup, *_FORMER_HOLDERS, unknown)


def _winners_holding(connection: sqlite3.Connection) -> set[tuple[int, int, int]]:
    sql = "SELECT guild_id, user_id, held_role_id FROM prize_roles WHERE user_id"
    return set(connection.execute(sql)) if file.columns(connection, "prize_roles") else set()


def skip_chronicles(backup: sqlite3.Connection, now: datetime, daily_tick: time) -> None:
    """Skip each server's latest chronicle unless the backup saw it go out. It may have, since."""

    def latest(hour: int | None) -> dict[str, object]:
        offset = timedelta(hours=daily_tick.hour, minutes=daily_tick.minute)
        at = offset if hour is None else timedelta(hours=hour)
        # An hour before the tick's belongs to the tick of the day before.
        tick = now - at - timedelta(days=at < offset)
        moment = int(now.timestamp() * 1000)
        return {"now": moment, "hour": hour, "date": f"{tick:%F}", "number": tick.toordinal()}

    for (at,) in backup.execute("SELECT at - lead FROM heartbeat").fetchall():
        now = max(now, datetime.fromtimestamp(at / 1000, UTC))  # This clock may be behind.
    if not file.columns(backup, "leaders"):
        # From before servers chose an hour.
        backup.execute(_SKIP.format(more="", which=_TICK_UNFINISHED), latest(None))
        return
    backup.executemany(_SKIP_AT_ITS_HOUR, map(latest, [None, *range(24)]))
    backup.execute(f"DELETE FROM posts WHERE {_UNDER_WAY}", latest(None))
    skipped = "SELECT guild_id FROM servers WHERE chronicled_at >= :now"
    backup.execute(f"DELETE FROM leaders WHERE guild_id IN ({skipped})", latest(None))
