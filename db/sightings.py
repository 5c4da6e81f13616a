"""Finds the servers that removed Mawbound without the bot being told, so that they can be erased.

Discord reports a removal only to a bot that is running, and never for a server that has the
commands alone. So the bot notes which servers it is in, as it connects or joins and at each daily
tick. A server is given up once it has gone unseen and unused for long enough.
"""

from collections.abc import Collection

from pydantic_core import to_json

from db.database import Database
from db.writer import Statement

_STORED = """
    SELECT guild_id FROM servers UNION SELECT guild_id FROM members UNION SELECT guild_id FROM holds
    UNION SELECT guild_id FROM hidden UNION SELECT guild_id FROM blocks WHERE guild_id
    UNION SELECT guild_id FROM sightings
"""


async def stored_servers(db: Database) -> set[int]:
    """Every server about which anything is stored."""
    return {guild_id for (guild_id,) in await db.search(_STORED)}


def bot_is_in(guild_ids: Collection[int], bot_id: int, now: int) -> Statement:
    sql = """
        INSERT OR REPLACE INTO sightings (guild_id, bot_id, seen_at)
        SELECT value, ?2, ?3 FROM json_each(?1)
    """
    return sql, (to_json([*guild_ids]).decode(), bot_id, now)


def bot_is_not_in(guild_ids: Collection[int], now: int, day: int) -> Statement:
    """Counts one missed day, however often that day's tick is tried."""
    sql = """
        INSERT INTO sightings (guild_id, seen_at, days_missed, counted_on)
        SELECT value, ?2, 1, ?3 FROM json_each(?1) WHERE true
        ON CONFLICT DO UPDATE SET days_missed = days_missed + 1, counted_on = ?3
        WHERE counted_on IS NOT ?3
    """
    return sql, (to_json([*guild_ids]).decode(), now, day)


def used(guild_id: int, now: int) -> Statement:
    """A command came from there. If a tick had missed the bot, it now has the commands alone."""
    sql = """
        UPDATE sightings SET bot_id = iif(days_missed, NULL, bot_id), seen_at = ?2, days_missed = 0
        WHERE guild_id = ?1
    """
    return sql, (guild_id, now)


async def had_a_bot(db: Database, guild_id: int) -> bool:
    return bool(await db.look_up("SELECT 1 FROM sightings WHERE guild_id = ? AND bot_id", guild_id))


async def given_up(db: Database, bot_id: int, days: int, seen_before: int) -> list[int]:
    """Servers missed on that many days, or that this very bot was last in before `seen_before`.

    Only the second counts time in which the bot was down. For any other server, such a gap or a
    wrong clock is no sign that Mawbound was removed.
    """
    sql = """
        SELECT guild_id FROM sightings
        WHERE days_missed >= ? OR days_missed AND bot_id = ? AND seen_at < ?
    """
    return [guild_id for (guild_id,) in await db.search(sql, (days, bot_id, seen_before))]
