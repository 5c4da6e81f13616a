"""How many of a server's members play. A `day` is a UTC date, as days since 1970."""

from datetime import date, timedelta
from typing import NamedTuple

from db import seasons
from db.database import Database
from db.writer import Statement

NEW_FOR_DAYS = 30

_EPOCH = date(1970, 1, 1)


class Attendance(NamedTuple):
    today: int  # Members who have played today.
    week: int  # Members who have played since Monday.
    season: int  # Members who have played since the first of the month.
    newcomers: int  # Members who began in the `NEW_FOR_DAYS` days before today.
    came_back: int  # Newcomers who played again on a later day.


def play_writes(user_id: int, guild_id: int, day: int, *, is_new: bool) -> list[Statement]:
    """Return the writes for a member's first play of a day, which enter them in the month's season.

    `is_new` means that they have never played in this server.
    """
    date_of_day = _EPOCH + timedelta(days=day)
    sql = """
        UPDATE members SET last_day = ?3, first_day = iif(?4, ?3, first_day)
        WHERE user_id = ?1 AND guild_id = ?2
    """
    return [
        (sql, (user_id, guild_id, day, is_new)),
        *seasons.enter(user_id, guild_id, date_of_day.year * 100 + date_of_day.month),
    ]


async def count(db: Database, guild_id: int, day: int) -> Attendance:
    today = _EPOCH + timedelta(days=day)
    is_newcomer = f"first_day BETWEEN :day - {NEW_FOR_DAYS} AND :day - 1"
    sql = f"""
        SELECT count(*) FILTER (WHERE last_day >= :day) AS today,
            count(*) FILTER (WHERE last_day >= :monday) AS week,
            count(*) FILTER (WHERE last_day >= :first_of_month) AS season,
            count(*) FILTER (WHERE {is_newcomer}) AS newcomers,
            count(*) FILTER (WHERE {is_newcomer} AND last_day > first_day) AS came_back
        FROM members WHERE guild_id = :guild_id
    """
    days = {"day": day, "monday": day - today.weekday(), "first_of_month": day - today.day + 1}
    [row] = await db.search(sql, days | {"guild_id": guild_id})
    return Attendance(**row)
