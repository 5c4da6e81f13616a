"""The trials that make up a season's score, and the winners of the seasons that are over."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic_core import to_json

from db import names, servers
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
    told_in: int | None
    """The number of the chronicle that tells of a winner who was named late."""
    player_name: str | None
    """None if it may not be shown."""


async def trials(db: Database, user_id: int) -> list[Trial]:
    sql = f"SELECT {', '.join(Trial._fields)} FROM trials WHERE user_id = ?"
    return [Trial(*row) for row in await db.look_up(sql, user_id)]


def add_trial(user_id: int, trial: Trial) -> Statement:
    sql = f"INSERT INTO trials (user_id, {', '.join(Trial._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    return sql, (user_id, *trial)


def _is_long_over(season: str, present: str) -> str:
    """SQL for whether a season is older than the last one closed, and has all its winners."""
    return f"""(
        {season} < (SELECT min(max(season), {present}) FROM closed_seasons)
        AND NOT EXISTS (SELECT 1 FROM undecided_seasons AS queued WHERE queued.season = {season})
    )"""


def enter(user_id: int, guild_id: int, season: int) -> list[Statement]:
    """The member has played in the server, so their score counts on its board for that season."""
    add = """
        INSERT OR IGNORE INTO seasons_played (user_id, guild_id, season)
        SELECT user_id, guild_id, ?3 FROM members WHERE user_id = ?1 AND guild_id = ?2
    """
    stale = f"""
        DELETE FROM seasons_played
        WHERE user_id = ?1 AND {_is_long_over("seasons_played.season", "?2")}
    """
    return [
        (add, (user_id, guild_id, season)),
        (stale, (user_id, season)),
        servers.relist(user_id, guild_id),
    ]


def prune(user_id: int, season: int, races_before: int) -> list[Statement]:
    """One player at a time, as they play: a whole season at once would hold up the writer."""
    stale = f"""
        DELETE FROM bests WHERE user_id = ?1 AND (
            board = '{Contest.RACE}' AND at < ?2
            OR board = '{Contest.SEASON}' AND {_is_long_over("CAST(challenge AS INTEGER)", "?3")}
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


async def contested(db: Database, after: int, up_to: int) -> list[tuple[int, int]]:
    """Each season and server that has a score, at any pace."""
    sql = f"""
        SELECT DISTINCT CAST(challenge AS INTEGER) AS played, scope FROM bests
        WHERE scope > {EVERYWHERE} AND board = '{Contest.SEASON}' AND played > ? AND played <= ?
    """
    return await db.search(sql, (after, up_to))


def close(season: int, to_decide: Iterable[tuple[int, int]]) -> list[Statement]:
    """End the seasons up to this one, and queue each season and server that needs a winner.

    Any later season was closed by a wrong clock, and opens again.
    """
    queue = """
        INSERT OR IGNORE INTO undecided_seasons (season, guild_id)
        SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)
    """
    return [
        ("DELETE FROM closed_seasons WHERE season > ?", (season,)),
        ("DELETE FROM undecided_seasons WHERE season > ?", (season,)),
        ("INSERT OR IGNORE INTO closed_seasons (season) VALUES (?)", (season,)),
        (queue, (to_json([*to_decide]).decode(),)),
    ]


async def undecided(db: Database) -> list[tuple[int, int]]:
    """Each queued season and server. Shuffled, so that none always waits behind another."""
    return await db.search("SELECT season, guild_id FROM undecided_seasons ORDER BY 1, random()")


def pace_changed(season: int, pace_before: int) -> Statement:
    sql = "INSERT OR IGNORE INTO pace_changes (season, pace_before) VALUES (?, ?)"
    return sql, (season, pace_before)


async def judged_pace(db: Database, guild_id: int, season: int, present: int) -> int | None:
    """The pace of the board that decides a server's season, or None if nobody there has a score.

    It is the host's pace as the month ended. If nobody scored at that, it is the most played.
    """
    sql = f"""
        SELECT pace FROM bests
        WHERE scope = ?1 AND board = '{Contest.SEASON}' AND challenge = CAST(?2 AS TEXT)
        GROUP BY pace ORDER BY pace = coalesce(
            (SELECT pace_before FROM pace_changes WHERE season > ?2 ORDER BY season LIMIT 1), ?3
        ) DESC, count(*) DESC, pace LIMIT 1
    """
    return next((pace for (pace,) in await db.search(sql, (guild_id, season, present))), None)


def crown(season: int, found: BoardPage) -> list[Statement]:
    """Name whoever heads the page. If they have just been erased, the season stays in the queue.

    A winner whom a wrong clock named early gives way only to a higher score.
    """
    guild_id, first = found.ranking.scope, found.rows[0]
    name = """
        INSERT INTO winners (guild_id, season, user_id, digger, points, players, told_in)
        SELECT guild_id, ?2, user_id, ?4, ?5, ?6, (
            SELECT chronicle_number + 1 FROM undecided_seasons
            WHERE season = ?2 AND guild_id = ?1 AND is_late
        )
        FROM listed CROSS JOIN servers USING (guild_id) WHERE guild_id = ?1 AND user_id = ?3
        ON CONFLICT DO UPDATE
        SET user_id = ?3, digger = ?4, points = ?5, players = ?6, told_in = excluded.told_in
        WHERE points < ?5
    """
    done = """
        DELETE FROM undecided_seasons WHERE guild_id = ?1 AND season = ?2
            AND EXISTS (SELECT 1 FROM winners WHERE guild_id = ?1 AND season = ?2)
    """
    won = first.user_id, first.digger, first.value, found.players
    return [
        ("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (guild_id,)),
        (name, (guild_id, season, *won)),
        (done, (guild_id, season)),
    ]


def put_off_the_rest() -> Statement:
    return "UPDATE undecided_seasons SET is_late = 1", ()


def leave_unwon(season: int, guild_id: int) -> Statement:
    return "DELETE FROM undecided_seasons WHERE season = ? AND guild_id = ?", (season, guild_id)


async def winners(db: Database, guild_id: int, before: int) -> list[Winner]:
    """Of the seasons before that one, the latest first."""
    sql = f"""
        SELECT season, user_id, digger, points, players, told_in,
            {names.shown("winners.user_id", "?1", "?1")}
        FROM winners WHERE guild_id = ?1 AND season < ?2 ORDER BY season DESC
    """
    return [Winner(*row) for row in await db.search(sql, (guild_id, before))]
