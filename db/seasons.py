"""The trials that make up a season's score, and the winners of the seasons that are over."""

from typing import NamedTuple

from db import names
from db.boards import EVERYWHERE, BoardPage, Contest
from db.database import Database
from db.writer import Statement

A_YEAR = 100
"""The difference between two seasons that are a year apart."""


class Trial(NamedTuple):
    run_uuid: str
    day: int
    season: int
    pace: int
    omen: str
    score: int


class Winner(NamedTuple):
    season: int
    user_id: int
    digger: str
    points: int
    players: int
    player_name: str | None
    """None if it may not be shown."""


async def trials(db: Database, user_id: int) -> list[Trial]:
    sql = f"SELECT {', '.join(Trial._fields)} FROM trials WHERE user_id = ?"
    return [Trial(*row) for row in await db.look_up(sql, user_id)]


def add_trial(user_id: int, trial: Trial) -> Statement:
    sql = f"INSERT INTO trials (user_id, {', '.join(Trial._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    return sql, (user_id, *trial)


def prune(user_id: int, season: int, races_before: int) -> list[Statement]:
    """One player at a time, as they play: a whole season at once would hold up the writer."""
    stale = f"""
        DELETE FROM bests WHERE user_id = ? AND (
            board = '{Contest.RACE}' AND at < ?
            OR board = '{Contest.SEASON}'
                AND CAST(challenge AS INTEGER) < (SELECT min(max(season), ?) FROM closed_seasons)
        )
    """
    return [
        ("DELETE FROM trials WHERE user_id = ? AND season < ?", (user_id, season - A_YEAR)),
        (stale, (user_id, races_before, season)),
    ]


async def has_raced(db: Database, user_id: int, race: str) -> bool:
    sql = "SELECT 1 FROM bests WHERE user_id = ? AND board = ? AND challenge = ?"
    return bool(await db.look_up(sql, user_id, Contest.RACE, race))


async def last_closed(db: Database) -> int:
    season: int = (await db.look_up("SELECT coalesce(max(season), 0) FROM closed_seasons"))[0][0]
    return season


async def contested(db: Database, pace: int, after: int, up_to: int) -> list[tuple[int, int]]:
    """Each season and server that has a score."""
    sql = f"""
        SELECT DISTINCT CAST(challenge AS INTEGER) AS played, scope FROM tallies
        WHERE scope > {EVERYWHERE} AND pace = ? AND board = '{Contest.SEASON}'
            AND played > ? AND played <= ?
    """
    return await db.search(sql, (pace, after, up_to))


def crown(season: int, found: BoardPage) -> list[Statement]:
    """Whoever heads the page, unless they have been forgotten since it was read.

    A winner whom a wrong clock named early gives way only to a higher score.
    """
    guild_id, first = found.ranking.scope, found.rows[0]
    sql = """
        INSERT INTO winners (guild_id, season, user_id, digger, points, players)
        SELECT guild_id, ?2, user_id, ?4, ?5, ?6 FROM listed WHERE guild_id = ?1 AND user_id = ?3
        ON CONFLICT DO UPDATE SET user_id = ?3, digger = ?4, points = ?5, players = ?6
        WHERE points < ?5
    """
    return [
        ("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (guild_id,)),
        (sql, (guild_id, season, first.user_id, first.digger, first.value, found.players)),
    ]


def close(season: int) -> list[Statement]:
    """Any later one was closed by a wrong clock, and opens again."""
    return [
        ("DELETE FROM closed_seasons WHERE season > ?", (season,)),
        ("INSERT OR IGNORE INTO closed_seasons (season) VALUES (?)", (season,)),
    ]


async def winners(db: Database, guild_id: int) -> list[Winner]:
    """The latest first."""
    sql = f"""
        SELECT season, user_id, digger, points, players,
            {names.shown("winners.user_id", "?1", "?1")}
        FROM winners WHERE guild_id = ?1 ORDER BY season DESC
    """
    return [Winner(*row) for row in await db.search(sql, (guild_id,))]
