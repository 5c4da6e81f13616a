"""A player's data beside their run (playthrough): profile, DM channel, unread news, and export.

A function that returns a `Statement` only builds SQL, which the caller must commit.
"""

from typing import NamedTuple

from db import notices
from db.database import Database
from db.notices import Delivery
from db.uptime import forget_in_ticks
from db.writer import Statement


class Inbox(NamedTuple):
    channel_id: int | None  # The DM channel, once the bot has opened it.
    closed: bool  # Whether Discord refuses DMs to this player.

    @property
    def is_unopened(self) -> bool:
        return self.channel_id is None and not self.closed


def store(user_id: int, profile: bytes, *, private: bool, public_name: str | None) -> Statement:
    """Store the profile, with its two privacy settings as columns that queries can read."""
    sql = """
        INSERT INTO players (user_id, profile, private, public_name) VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET profile = ?2, private = ?3, public_name = ?4
    """
    return sql, (user_id, profile, private, public_name)


async def wants_private(db: Database, user_id: int) -> bool:
    return bool(await db.look_up("SELECT 1 FROM players WHERE user_id = ? AND private", user_id))


async def inbox(db: Database, user_id: int) -> Inbox:
    sql = "SELECT dm_channel_id AS channel_id, dms_closed AS closed FROM players WHERE user_id = ?"
    rows = await db.look_up(sql, user_id)
    return Inbox(**rows[0]) if rows else Inbox(None, closed=True)  # An erased player gets no DMs.


async def dms_fail(db: Database, user_id: int) -> bool:
    """Whether the player's DMs are closed, or the latest DM to them failed."""
    sql = f"""
        SELECT 1 FROM players WHERE user_id = ?1 AND (dms_closed OR '{Delivery.UNDELIVERED}' = (
            SELECT delivery FROM notices
            WHERE user_id = ?1 AND delivery IN ('{Delivery.SENT}', '{Delivery.UNDELIVERED}')
            ORDER BY id DESC LIMIT 1
        ))
    """
    return bool(await db.look_up(sql, user_id))


def set_dm_channel(user_id: int, channel_id: int | None) -> Statement:
    return "UPDATE players SET dm_channel_id = ? WHERE user_id = ?", (channel_id, user_id)


def set_dms_closed(user_id: int, *, closed: bool) -> Statement:
    return "UPDATE players SET dms_closed = ? WHERE user_id = ?", (closed, user_id)


def add_unread(user_id: int, key: str, news: str) -> Statement:
    """Store unseen news, as JSON under a unique key, unless the player has just been erased."""
    sql = """
        INSERT OR REPLACE INTO unread (user_id, key, news)
        SELECT user_id, ?, ? FROM runs WHERE user_id = ?
    """
    return sql, (key, news, user_id)


def drop_unread(user_id: int, key: str) -> Statement:
    return "DELETE FROM unread WHERE user_id = ? AND key = ?", (user_id, key)


def delete(user_id: int) -> list[Statement]:
    """Erase the player. Foreign keys cascade from their run to the other rows about them.

    A ban or an admin's hiding of the player stays, or erasing oneself would be a way to lift it.
    """
    return [("DELETE FROM runs WHERE user_id = ?", (user_id,)), forget_in_ticks(user_id)]


_EXPORT_QUERIES = {
    "account": "SELECT public_name, dm_channel_id, dms_closed FROM players",
    "memberships": """
        SELECT guild_id, name, checked_at / 1000 AS checked_at,
            date(first_day * 86400, 'unixepoch') AS first_played,
            date(last_day * 86400, 'unixepoch') AS last_played, is_latest
        FROM members
    """,
    # The ids of the latest Discord interactions, which are kept so that none acts twice.
    "latest_actions": "SELECT lower(hex(applied)) AS ids_in_hex FROM runs",
    "hidden_in": "SELECT guild_id FROM hidden",
    "blocked_in": "SELECT guild_id FROM blocks",
    # Scopes above 0 are only servers' copies of these global scores.
    "bests": """
        SELECT pace, board, challenge, value, at / 1000 AS at, run_uuid, digger, generation
        FROM (SELECT * FROM bests WHERE scope <= 0)
    """,
    "notices": f"""
        SELECT kind, {notices.UNIX_SECONDS_SQL} AS at, run_uuid, generation, digger, day, cause,
            delivery FROM notices
    """,
    "deeds": "SELECT kind, at / 1000 AS at, digger, generation, day, detail, amount FROM deeds",
    "trials": "SELECT season, pace, omen, score, run_uuid, day FROM trials",
    "seasons_played": "SELECT guild_id, season FROM seasons_played",
    "seasons_won": "SELECT guild_id, season, digger, points FROM winners",
    "leads": "SELECT guild_id, board FROM leaders",
    "prize_roles": "SELECT guild_id, held_role_id AS role_id FROM prize_roles",
    "former_prize_roles": "SELECT guild_id, role_id FROM former_prize_holders",
    "watches": "SELECT guild_id, at / 1000 AS at, season, siege, gate, work, hp FROM watches",
    "bells": """
        SELECT guild_id, at / 1000 AS at, run_uuid, generation, digger, day, cause, outcome,
            falls_at / 1000 AS falls_at,
            (SELECT count(*) FROM bell_answers WHERE bell_id = bells.id) AS answers
        FROM bells
    """,
    "bell_answers": """
        SELECT (SELECT guild_id FROM bells WHERE id = bell_id) AS guild_id, at / 1000 AS at, seconds
        FROM bell_answers
    """,
    "set_aside": "SELECT at / 1000 AS at, document, sections FROM set_aside",
}


async def rows_for_export(db: Database, user_id: int) -> dict[str, list[dict[str, object]]]:
    """Return the player's rows, apart from the save and profile, to export. Times are in seconds.

    The bytes kept of a damaged save (`set_aside`) are left out: they hold the secret random seed.
    """
    return {
        name: [dict(row) for row in await db.search(f"{select} WHERE user_id = ?", (user_id,))]
        for name, select in _EXPORT_QUERIES.items()
    }
