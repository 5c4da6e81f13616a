"""When each server's chronicle is due, what span it tells of, and who led at the last one."""

from datetime import datetime
from typing import NamedTuple

from db.database import Database
from db.writer import Statement

KIND = "chronicle"
"""Its kind in the queue of posts."""


class Span(NamedTuple):
    number: int
    number_before: int
    after: int
    up_to: int


class Leader(NamedTuple):
    user_id: int
    told_in: int | None


def owe(tick: datetime, lead: int, guild_id: int | None = None, since: int = 0) -> list[Statement]:
    """Queue that tick's chronicle, for each server's hour in the day that follows the tick.

    With a server, only its own, and only if that hour is still to come after `since`.
    """
    dated_ahead = "UPDATE servers SET chronicle_number = ?1 - 1 WHERE chronicle_number > ?1 + 1"
    unsent = f"""
        DELETE FROM posts WHERE kind = '{KIND}' AND NOT attempts
            AND guild_id = coalesce(?, guild_id)
    """
    owed = f"""
        INSERT INTO posts (guild_id, kind, number, due_at, rests_until)
        SELECT guild_id, '{KIND}', ?1, at, at FROM (
            SELECT guild_id,
                ?2 + coalesce((chronicle_hour * 60 - ?3 + 1440) % 1440, 0) * 60000 AS at
            FROM servers WHERE guild_id = coalesce(?4, guild_id)
                AND channel_id AND NOT channel_lost AND chronicle_number < ?1
        ) WHERE at >= ?5 ON CONFLICT DO NOTHING
    """
    at, minute = int(tick.timestamp()) * 1000 + lead, tick.hour * 60 + tick.minute
    return [
        (dated_ahead, (tick.toordinal(),)),  # Or a wrong clock would silence it until that date.
        (unsent, (guild_id,)),
        (owed, (tick.toordinal(), at, minute, guild_id, since)),
    ]


def begin(guild_id: int, number: int, now: int) -> Statement:
    """Fix the span of a chronicle, unless that has been done."""
    sql = """
        UPDATE servers SET chronicle_before = chronicle_number, chronicle_number = ?2,
            chronicle_from = chronicled_at, chronicled_at = max(chronicled_at, ?3)
        WHERE guild_id = ?1 AND chronicle_number < ?2
    """
    return sql, (guild_id, number, now)


async def span(db: Database, guild_id: int) -> Span | None:
    sql = """
        SELECT chronicle_number, chronicle_before, chronicle_from, chronicled_at FROM servers
        WHERE guild_id = ?
    """
    return next((Span(*row) for row in await db.look_up(sql, guild_id)), None)


async def tell_siege(db: Database, guild_id: int, number: int, siege: int) -> bool:
    """Whether this chronicle is the first to come to that siege's end."""
    first = """
        UPDATE servers SET siege_told = ?3, siege_told_in = ?2
        WHERE guild_id = ?1 AND siege_told IS NOT ?3
    """
    await db.write((first, (guild_id, number, siege)))
    sql = "SELECT 1 FROM servers WHERE guild_id = ? AND siege_told_in = ?"
    return bool(await db.look_up(sql, guild_id, number))


async def leaders(db: Database, guild_id: int) -> dict[str, Leader]:
    sql = "SELECT board, user_id, told_in FROM leaders WHERE guild_id = ?"
    return {board: Leader(*rest) for board, *rest in await db.look_up(sql, guild_id)}


def set_leader(guild_id: int, board: str, leader: Leader) -> Statement:
    sql = """
        INSERT OR REPLACE INTO leaders (guild_id, board, user_id, told_in)
        SELECT guild_id, ?2, user_id, ?4 FROM listed CROSS JOIN servers USING (guild_id)
        WHERE guild_id = ?1 AND user_id = ?3
    """
    return sql, (guild_id, board, *leader)
