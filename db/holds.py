"""Each server's Hold, and the watches that wait for it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from pydantic_core import from_json, to_json

from db import names
from db.database import Database
from db.writer import Statement


@dataclass(slots=True)
class HoldRow:
    guild_id: int
    revision: int
    due_at: int | None
    caught_up_at: int
    carry: int
    hold: bytes


class Untaken(NamedTuple):
    id: int
    user_id: int
    at: int
    gate: str
    work: str
    hp: int
    last_siege: int | None
    """The latest that this player stood in here."""


class Sentry(NamedTuple):
    name: str | None
    """None if it may not be shown."""
    gate: str
    work: str


_READ = """
    SELECT guild_id, revision, due_at, caught_up_at, carry, hold, (
        SELECT json_group_array(json_array(id, user_id, at, gate, work, hp, (
            SELECT siege FROM watches AS earlier INDEXED BY watches_by_user
            WHERE user_id = watches.user_id AND guild_id = ?1 AND siege IS NOT NULL
            ORDER BY season DESC, id DESC LIMIT 1
        )))
        FROM watches WHERE guild_id = ?1 AND siege IS NULL
    )
    FROM holds WHERE guild_id = ?1
"""


async def read(db: Database, guild_id: int) -> tuple[HoldRow, list[Untaken]] | None:
    """One statement, so that a watch is either in the Hold or untaken, and never both."""
    rows = await db.look_up(_READ, guild_id)
    if not rows:
        return None
    return HoldRow(*rows[0][:-1]), sorted(Untaken(*watch) for watch in from_json(rows[0][-1]))


def found(guild_id: int, at: int, hold: bytes) -> Statement:
    sql = """
        INSERT OR IGNORE INTO holds (guild_id, revision, due_at, caught_up_at, carry, hold)
        VALUES (?1, 0, ?2, ?2, 0, ?3)
    """
    return sql, (guild_id, at, hold)


def store(row: HoldRow) -> Statement:
    """Does nothing if the server has just removed the bot."""
    sql = """
        UPDATE holds SET revision = ?2 + 1, due_at = ?3, caught_up_at = ?4, carry = ?5, hold = ?6
        WHERE guild_id = ?1
    """
    return sql, (row.guild_id, row.revision, row.due_at, row.caught_up_at, row.carry, row.hold)


def set_aside(guild_id: int, original: bytes) -> Statement:
    return "UPDATE holds SET set_aside = ? WHERE guild_id = ?", (original, guild_id)


def add_watch(
    user_id: int, guild_id: int, at: int, season: int, watch: tuple[str, str, int]
) -> Statement:
    sql = """
        INSERT INTO watches (user_id, guild_id, at, season, gate, work, hp)
        VALUES (?, (SELECT guild_id FROM holds WHERE guild_id = ?), ?, ?, ?, ?, ?)
    """
    return sql, (user_id, guild_id, at, season, *watch)


def take(watch_id: int, siege: int) -> Statement:
    return "UPDATE watches SET siege = ? WHERE id = ?", (siege, watch_id)


_WAITING = """
    SELECT guild_id, 1 AS due_at FROM watches INDEXED BY watches_untaken
    WHERE siege IS NULL AND guild_id IS NOT NULL
    UNION ALL SELECT guild_id, due_at FROM holds INDEXED BY holds_by_due_at WHERE due_at IS NOT NULL
"""


async def due(db: Database, now: int) -> list[int]:
    """Those with a watch to take, or with something new to tell."""
    rows = await db.search(f"SELECT guild_id FROM ({_WAITING} AND due_at <= ?)", (now,))
    return list(dict.fromkeys(guild_id for (guild_id,) in rows))


async def next_due_at(db: Database, but: Collection[int]) -> int | None:
    sql = f"""
        SELECT min(due_at) FROM ({_WAITING}) WHERE guild_id NOT IN (SELECT value FROM json_each(?))
    """
    moment: int | None = (await db.search(sql, (to_json(list(but)).decode(),)))[0][0]
    return moment


async def latest_watches(db: Database, guild_id: int, siege: int, limit: int) -> list[Sentry]:
    """Of one siege, the newest first."""
    sql = f"""
        SELECT {names.shown("latest.user_id", "?1", "?1")}, gate, work
        FROM (
            SELECT id, user_id, gate, work, siege FROM watches INDEXED BY watches_in_order
            WHERE guild_id = ?1 ORDER BY id DESC LIMIT ?3
        ) AS latest
        WHERE coalesce(siege, ?2) = ?2 ORDER BY id DESC
    """
    return [Sentry(*row) for row in await db.look_up(sql, guild_id, siege, limit)]


async def watches_in_season(db: Database, user_id: int, season: int) -> int:
    """In all servers together."""
    sql = "SELECT count(*) FROM watches WHERE user_id = ? AND season = ?"
    count: int = (await db.look_up(sql, user_id, season))[0][0]
    return count
