"""Calendar arithmetic in UTC. A season is one month, written as an integer such as 202603.

`unix` is a time in Unix seconds. A season's end is the first moment of the next.
"""

from datetime import UTC, datetime, time, timedelta


def last_occurrence(time_of_day: time, unix: int) -> datetime:
    """Return the latest moment, no later than `unix`, at which it was this time of day."""
    now = datetime.fromtimestamp(unix, UTC)
    today = datetime.combine(now.date(), time_of_day, UTC)
    return today if today <= now else today - timedelta(days=1)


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
