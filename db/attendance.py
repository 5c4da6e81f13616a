"""How many of a server's members play. Days are UTC dates, stored as a count from 1970."""

from datetime import date, timedelta
from typing import NamedTuple

from db import seasons
from db.database import Database
from db.writer import Statement

NEW_FOR_DAYS = 30

_EPOCH = date(1970, 1, 1)


class Attendance(NamedTuple):
    today: int
    week: int
    """Since Monday."""
    season: int
    """Since the first of the month."""
    newcomers: int
    """Those who began in the `NEW_FOR_DAYS` before today, and so have had a day to come back."""
    came_back: int


def played(user_id: int, guild_id: int, day: int, *, is_new: bool) -> list[Statement]:
    """For a member's first play of a day. It also enters them for that month's season there."""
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
    is_new = f"first_day BETWEEN :day - {NEW_FOR_DAYS} AND :day - 1"
    sql = f"""
        SELECT count(*) FILTER (WHERE last_day >= :day),
            count(*) FILTER (WHERE last_day >= :monday),
            count(*) FILTER (WHERE last_day >= :first),
            count(*) FILTER (WHERE {is_new}),
            count(*) FILTER (WHERE {is_new} AND last_day > first_day)
        FROM members WHERE guild_id = :guild_id
    """
    days = {"day": day, "monday": day - today.weekday(), "first": day - today.day + 1}
    return Attendance(*(await db.search(sql, days | {"guild_id": guild_id}))[0])
