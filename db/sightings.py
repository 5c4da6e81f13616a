"""Finds the servers that removed this app without the bot being told, so that they can be erased.

Discord reports a removal only to a running bot, and never for a server that installed the commands
without the bot user. So the bot records which servers it is in, as it connects or joins and once a
day. A server is presumed to have removed the app after going unseen and unused for long enough.
Times are in milliseconds since 1970.
"""

from collections.abc import Collection

from db.database import Database, as_json
from db.writer import Statement

_STORED = """
    SELECT guild_id FROM servers UNION SELECT guild_id FROM members UNION SELECT guild_id FROM holds
    UNION SELECT guild_id FROM hidden UNION SELECT guild_id FROM blocks WHERE guild_id
    UNION SELECT guild_id FROM sightings
"""


async def stored_servers(db: Database) -> set[int]:
    return set(await db.search_column(_STORED))


def mark_bot_present(guild_ids: Collection[int], bot_id: int, now: int) -> Statement:
    sql = """
        INSERT OR REPLACE INTO sightings (guild_id, bot_id, seen_at)
        SELECT value, ?2, ?3 FROM json_each(?1)
    """
    return sql, (as_json(guild_ids), bot_id, now)


def mark_bot_absent(guild_ids: Collection[int], now: int, day: int) -> Statement:
    """Count a missed day for each server, unless `day` (days since 1970) is already counted."""
    sql = """
        INSERT INTO sightings (guild_id, seen_at, days_missed, counted_on)
        SELECT value, ?2, 1, ?3 FROM json_each(?1) WHERE true
        ON CONFLICT DO UPDATE SET days_missed = days_missed + 1, counted_on = ?3
        WHERE counted_on IS NOT ?3
    """
    return sql, (as_json(guild_ids), now, day)


def mark_used(guild_id: int, now: int) -> Statement:
    """Record a command from the server. If the bot had been absent from it, clear `bot_id`."""
    sql = """
        UPDATE sightings SET bot_id = iif(days_missed, NULL, bot_id), seen_at = ?2, days_missed = 0
        WHERE guild_id = ?1
    """
    return sql, (guild_id, now)


async def has_bot_on_record(db: Database, guild_id: int) -> bool:
    return bool(await db.look_up("SELECT 1 FROM sightings WHERE guild_id = ? AND bot_id", guild_id))


async def presumed_removed(db: Database, bot_id: int, days: int, seen_before: int) -> list[int]:
    """Return the servers missed on `days` days, or missed and last seen before `seen_before`.

    The second rule counts the bot's downtime too, so it applies only where this same bot user was a
    member. Elsewhere, downtime or a wrong clock is no sign that the app was removed.
    """
    sql = """
        SELECT guild_id FROM sightings
        WHERE days_missed >= ? OR days_missed AND bot_id = ? AND seen_at < ?
    """
    return await db.search_column(sql, (days, bot_id, seen_before))
