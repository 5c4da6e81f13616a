"""Seasons by the calendar. Each is a month in UTC, written as in 202603."""

from datetime import UTC, datetime


def season_at(unix: int) -> int:
    moment = datetime.fromtimestamp(unix, UTC)
    return moment.year * 100 + moment.month


def start_of(season: int) -> datetime:
    return datetime(*divmod(season, 100), 1, tzinfo=UTC)


def end_of(season: int) -> datetime:
    year, month = divmod(season, 100)
    return datetime(year + month // 12, month % 12 + 1, 1, tzinfo=UTC)


def before(season: int) -> int:
    return season_at(int(start_of(season).timestamp()) - 1)
