"""Monthly seasons: the omens that make up a player's score, and each server's winners.

A season is a UTC month, written as a number such as 202603. An omen is a scored event within a
run. When a season ends, each server with scores is "undecided" until its winner has been recorded.
Omens' scores are in the table `trials`.
`pace` is the game's speed multiplier, and each pace has its own board. A race is a contest on a
shared map. A `Statement` is SQL that the caller must commit.
"""

from collections.abc import Iterable
from typing import NamedTuple

from db import names, servers
from db.boards import EVERYWHERE, BoardPage, Contest
from db.database import Database, as_json
from db.writer import Statement

_ONE_YEAR = 100  # The difference between the numbers of two seasons that are a year apart.


class OmenScore(NamedTuple):
    run_uuid: str
    day: int  # The game day on which the omen ended.
    season: int
    pace: int
    omen: str
    score: int


class Winner(NamedTuple):
    season: int
    user_id: int
    digger: str  # The name of the player's character.
    points: int
    players: int  # How many were on the board.
    told_in: int | None  # If recorded late, the number of the daily post that announces them.
    player_name: str | None  # None if it may not be shown.


async def omen_scores(db: Database, user_id: int) -> list[OmenScore]:
    sql = f"SELECT {', '.join(OmenScore._fields)} FROM trials WHERE user_id = ?"
    return [OmenScore(**row) for row in await db.look_up(sql, user_id)]


def add_omen_score(user_id: int, score: OmenScore) -> Statement:
    columns = ", ".join(OmenScore._fields)
    sql = f"INSERT INTO trials (user_id, {columns}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    return sql, (user_id, *score)


def _is_old_sql(season_sql: str, this_season_sql: str) -> str:
    """Return SQL for: the season is decided, and precedes both this one and the last closed."""
    return f"""(
        {season_sql} < (SELECT min(max(season), {this_season_sql}) FROM closed_seasons)
        AND NOT EXISTS (SELECT 1 FROM undecided_seasons AS owed WHERE owed.season = {season_sql})
    )"""


def enter(user_id: int, guild_id: int, season: int) -> list[Statement]:
    """Enter a member in a server's season, so their score counts there. Drop their old entries."""
    add = """
        INSERT OR IGNORE INTO seasons_played (user_id, guild_id, season)
        SELECT user_id, guild_id, ?3 FROM members WHERE user_id = ?1 AND guild_id = ?2
    """
    stale = f"""
        DELETE FROM seasons_played
        WHERE user_id = ?1 AND {_is_old_sql("seasons_played.season", "?2")}
    """
    return [
        (add, (user_id, guild_id, season)),
        (stale, (user_id, season)),
        servers.add_to_boards(user_id, guild_id),
    ]


def prune(user_id: int, this_season: int, races_before_ms: int) -> list[Statement]:
    """Delete one player's old scores. Deleting everyone's at once would delay writes."""
    stale = f"""
        DELETE FROM bests WHERE user_id = ?1 AND (
            board = '{Contest.RACE}' AND at < ?2
            OR board = '{Contest.SEASON}' AND {_is_old_sql("CAST(challenge AS INTEGER)", "?3")}
        )
    """
    return [
        ("DELETE FROM trials WHERE user_id = ? AND season < ?", (user_id, this_season - _ONE_YEAR)),
        (stale, (user_id, races_before_ms, this_season)),
    ]


async def has_raced(db: Database, user_id: int, race: str) -> bool:
    sql = "SELECT 1 FROM bests WHERE user_id = ? AND board = ? AND challenge = ?"
    return bool(await db.look_up(sql, user_id, Contest.RACE, race))


async def last_closed(db: Database) -> int:
    return await db.look_up_value("SELECT max(season) FROM closed_seasons") or 0


async def servers_with_scores(db: Database, after: int, up_to: int) -> list[tuple[int, int]]:
    """Return each (season, server id) that has a score, for `after < season <= up_to`."""
    sql = f"""
        SELECT DISTINCT CAST(challenge AS INTEGER) AS season, scope FROM bests
        WHERE scope > {EVERYWHERE} AND board = '{Contest.SEASON}' AND season > ? AND season <= ?
    """
    return [(row["season"], row["scope"]) for row in await db.search(sql, (after, up_to))]


def close(season: int, to_decide: Iterable[tuple[int, int]]) -> list[Statement]:
    """End the seasons up to this one, and queue each season and server that needs a winner.

    A later season can only have been closed by a wrong clock, so it is reopened.
    """
    queue = """
        INSERT OR IGNORE INTO undecided_seasons (season, guild_id)
        SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)
    """
    return [
        ("DELETE FROM closed_seasons WHERE season > ?", (season,)),
        ("DELETE FROM undecided_seasons WHERE season > ?", (season,)),
        ("INSERT OR IGNORE INTO closed_seasons (season) VALUES (?)", (season,)),
        (queue, (as_json(to_decide),)),
    ]


async def undecided(db: Database) -> list[tuple[int, int]]:
    """Return each queued season and server, shuffled so that no server is always the last."""
    rows = await db.search("SELECT season, guild_id FROM undecided_seasons ORDER BY 1, random()")
    return [(row["season"], row["guild_id"]) for row in rows]


def record_pace_change(season: int, pace_before: int) -> Statement:
    sql = "INSERT OR IGNORE INTO pace_changes (season, pace_before) VALUES (?, ?)"
    return sql, (season, pace_before)


async def deciding_pace(db: Database, guild_id: int, season: int, pace_now: int) -> int | None:
    """Return the pace of the board that decides a server's season, or None if it has no scores.

    That is the pace in force as the month ended or, if nobody scored at it, the most played one.
    """
    sql = f"""
        SELECT pace FROM bests
        WHERE scope = ?1 AND board = '{Contest.SEASON}' AND challenge = CAST(?2 AS TEXT)
        GROUP BY pace ORDER BY pace = coalesce(
            (SELECT pace_before FROM pace_changes WHERE season > ?2 ORDER BY season LIMIT 1), ?3
        ) DESC, count(*) DESC, pace LIMIT 1
    """
    return await db.search_value(sql, (guild_id, season, pace_now))


def record_winner(season: int, page: BoardPage) -> list[Statement]:
    """Record the page's first player as the winner, unless they are no longer on the board.

    A winner who was recorded early, because of a wrong clock, is replaced only by a higher score.
    """
    guild_id, first = page.ranking.scope, page.rows[0]
    record = """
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
    dequeue = """
        DELETE FROM undecided_seasons WHERE guild_id = ?1 AND season = ?2
            AND EXISTS (SELECT 1 FROM winners WHERE guild_id = ?1 AND season = ?2)
    """
    won = first.user_id, first.digger, first.value, page.players
    return [
        ("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (guild_id,)),
        (record, (guild_id, season, *won)),
        (dequeue, (guild_id, season)),
    ]


def mark_undecided_late() -> Statement:
    """Mark every undecided season as late, so that a later daily post announces its winner."""
    return "UPDATE undecided_seasons SET is_late = 1", ()


def end_without_winner(season: int, guild_id: int) -> Statement:
    return "DELETE FROM undecided_seasons WHERE season = ? AND guild_id = ?", (season, guild_id)


async def winners(db: Database, guild_id: int, before: int) -> list[Winner]:
    sql = f"""
        SELECT season, user_id, digger, points, players, told_in,
            {names.shown_name_sql("winners.user_id", "?1", "?1")} AS player_name
        FROM winners WHERE guild_id = ?1 AND season < ?2 ORDER BY season DESC
    """
    return [Winner(**row) for row in await db.search(sql, (guild_id, before))]
