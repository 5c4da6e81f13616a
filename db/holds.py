"""Each server's Hold, a fortress that its members defend together, and their watches.

A watch is one player's contribution to the defence. It is stored as a row at once, and is "taken"
when a background job later applies it to the Hold. Each month, the Holds of a league are ranked by
the highest tier (difficulty) of siege that they have withstood, then by strength. A `season` is a
month such as 202603, a `siege` is a siege's serial number, and `pace` is the game's speed factor.
Times are in milliseconds since 1970. A `Statement` is SQL that the caller must still commit.
"""

from collections.abc import Collection
from dataclasses import dataclass
from sqlite3 import Row
from typing import NamedTuple

from pydantic_core import from_json

from db import names
from db.database import Database, as_json, from_row
from db.writer import Statement


@dataclass(slots=True)
class HoldRow:
    guild_id: int
    revision: int  # Rises by one with each write, so that a stale write fails.
    due_at: int | None  # When its next event needs the job. None if none is coming.
    caught_up_at: int  # The moment up to which it has been simulated.
    carry: int  # Game milliseconds that are still to be simulated.
    hold: bytes  # Its state, as JSON.


class UntakenWatch(NamedTuple):
    id: int
    user_id: int
    at: int
    gate: str  # The side of the Hold that it defends.
    work: str  # The material or the feat that the player contributed.
    hp: int  # The hit points that it adds to that gate.
    last_siege: int | None  # The latest siege in which this player had a watch in this server.


class NamedWatch(NamedTuple):
    name: str | None  # None if it may not be shown.
    gate: str
    work: str


class HoldBest(NamedTuple):
    guild_id: int
    league: int  # Holds with similar numbers of defenders share a league. Counted from 0.
    tier: int
    strength: int  # The defence as a share of the siege's size, in thousandths.
    defenders: int  # How many players stood watch in that siege.
    at: int


class Ranked(NamedTuple):
    rank: int
    best: HoldBest
    is_named: bool  # Whether the server lets the ranking show its name.


MAX_LEADERS = 10

_BEST = ", ".join(HoldBest._fields)
_NAMED = "EXISTS (SELECT 1 FROM servers WHERE servers.guild_id = hold_bests.guild_id AND named)"
_READ = """
    SELECT guild_id, revision, due_at, caught_up_at, carry, hold, (
        SELECT json_group_array(json_object(
            'id', id, 'user_id', user_id, 'at', at, 'gate', gate, 'work', work, 'hp', hp,
            'last_siege', (
                SELECT siege FROM watches AS earlier INDEXED BY watches_by_user
                WHERE user_id = watches.user_id AND guild_id = ?1 AND siege IS NOT NULL
                ORDER BY season DESC, id DESC LIMIT 1
            )
        ))
        FROM watches WHERE guild_id = ?1 AND siege IS NULL
    ) AS untaken
    FROM holds WHERE guild_id = ?1
"""


async def read(db: Database, guild_id: int) -> tuple[HoldRow, list[UntakenWatch]] | None:
    """Return the Hold and its untaken watches, from one query so that no watch counts twice."""
    rows = await db.look_up(_READ, guild_id)
    if not rows:
        return None
    untaken = sorted(UntakenWatch(**watch) for watch in from_json(rows[0]["untaken"]))
    return from_row(HoldRow, rows[0]), untaken


def create(guild_id: int, at: int, hold: bytes) -> Statement:
    sql = """
        INSERT OR IGNORE INTO holds (guild_id, revision, due_at, caught_up_at, carry, hold)
        VALUES (?1, 0, ?2, ?2, 0, ?3)
    """
    return sql, (guild_id, at, hold)


def store(row: HoldRow) -> Statement:
    """Update the Hold. Nothing is written if the server has just removed the bot."""
    sql = """
        UPDATE holds SET revision = ?2 + 1, due_at = ?3, caught_up_at = ?4, carry = ?5, hold = ?6
        WHERE guild_id = ?1
    """
    return sql, (row.guild_id, row.revision, row.due_at, row.caught_up_at, row.carry, row.hold)


def set_aside(guild_id: int, original: bytes) -> Statement:
    """Keep the original bytes of a Hold that was damaged."""
    return "UPDATE holds SET set_aside = ? WHERE guild_id = ?", (original, guild_id)


def add_watch(
    user_id: int, guild_id: int, at: int, season: int, watch: tuple[str, str, int]
) -> Statement:
    """Store a watch, given as its gate, work and hit points."""
    sql = """
        INSERT INTO watches (user_id, guild_id, at, season, gate, work, hp)
        VALUES (?, (SELECT guild_id FROM holds WHERE guild_id = ?), ?, ?, ?, ?, ?)
    """
    return sql, (user_id, guild_id, at, season, *watch)


def mark_watch_taken(watch_id: int, siege: int) -> Statement:
    return "UPDATE watches SET siege = ? WHERE id = ?", (siege, watch_id)


# Holds that have work for the job. An untaken watch makes its Hold due at once, written as 1.
_WAITING = """
    SELECT guild_id, 1 AS due_at FROM watches INDEXED BY watches_untaken
    WHERE siege IS NULL AND guild_id IS NOT NULL
    UNION ALL SELECT guild_id, due_at FROM holds INDEXED BY holds_by_due_at WHERE due_at IS NOT NULL
"""


async def due(db: Database, now: int) -> list[int]:
    """Return the servers whose Hold has an untaken watch, or an event that is due."""
    sql = f"SELECT DISTINCT guild_id FROM ({_WAITING} AND due_at <= ?)"
    return await db.search_column(sql, (now,))


async def next_due_at(db: Database, except_guild_ids: Collection[int]) -> int | None:
    sql = f"""
        SELECT min(due_at) FROM ({_WAITING}) WHERE guild_id NOT IN (SELECT value FROM json_each(?))
    """
    return await db.search_value(sql, (as_json(except_guild_ids),))


async def latest_watches(db: Database, guild_id: int, siege: int, limit: int) -> list[NamedWatch]:
    """Return the latest watches that are in that siege or still untaken, newest first."""
    sql = f"""
        SELECT {names.shown_name_sql("latest.user_id", "?1", "?1")} AS name, gate, work
        FROM (
            SELECT id, user_id, gate, work, siege FROM watches INDEXED BY watches_in_order
            WHERE guild_id = ?1 ORDER BY id DESC LIMIT ?3
        ) AS latest
        WHERE coalesce(siege, ?2) = ?2 ORDER BY id DESC
    """
    return [NamedWatch(**row) for row in await db.look_up(sql, guild_id, siege, limit)]


async def watches_in_season(db: Database, user_id: int, season: int) -> int:
    """Count the player's watches in all servers together."""
    sql = "SELECT count(*) FROM watches WHERE user_id = ? AND season = ?"
    return await db.look_up_value(sql, user_id, season) or 0


def record_best(season: int, pace: int, best: HoldBest) -> Statement:
    sql = f"""
        INSERT INTO hold_bests ({_BEST}, season, pace)
        SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 FROM holds WHERE guild_id = ?1
        ON CONFLICT DO UPDATE SET league = ?2, tier = ?3, strength = ?4, defenders = ?5, at = ?6
        WHERE (?3, ?4) > (tier, strength)
    """
    return sql, (*best, season, pace)


async def leaders(db: Database, season: int, pace: int, league: int) -> list[Ranked]:
    sql = f"""
        SELECT {_BEST}, {_NAMED} AS is_named FROM hold_bests
        WHERE season = ? AND pace = ? AND league = ?
        ORDER BY tier DESC, strength DESC, at, guild_id LIMIT {MAX_LEADERS}
    """
    rows = await db.search(sql, (season, pace, league))
    return [_ranked(rank, row) for rank, row in enumerate(rows, 1)]


async def rank_of(db: Database, season: int, pace: int, guild_id: int) -> Ranked | None:
    """Return the server's rank in its league, or None if it withstood no siege that season."""
    sql = f"""
        SELECT {_BEST}, {_NAMED} AS is_named, (
            SELECT count(*) FROM hold_bests AS other
            WHERE season = ?1 AND pace = ?2 AND league = hold_bests.league
                AND tier >= hold_bests.tier
                AND (tier, strength, -at, -guild_id)
                    >= (hold_bests.tier, hold_bests.strength, -hold_bests.at, -?3)
        ) AS rank
        FROM hold_bests WHERE season = ?1 AND pace = ?2 AND guild_id = ?3
    """
    rows = await db.search(sql, (season, pace, guild_id))
    return _ranked(rows[0]["rank"], rows[0]) if rows else None


def _ranked(rank: int, row: Row) -> Ranked:
    return Ranked(rank, from_row(HoldBest, row), bool(row["is_named"]))
