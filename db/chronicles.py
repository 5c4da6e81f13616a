"""The chronicle, each server's daily news post: when it is due, and what it reports.

The daily job (the tick) queues it, and its number is the ordinal of that tick's date. It reports
new leaders of the boards, and deeds: players' deaths and milestones, which are kept for a few days.
Times are in milliseconds since 1970. A `Statement` is SQL that the caller must still commit.
"""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from db import names
from db.database import Database, from_row
from db.writer import Statement

KIND = "chronicle"  # Its kind in the queue of posts.

_DEED = "user_id, kind, digger, generation, day, detail, amount"
_DOER_NAME = names.shown_name_sql("doer.user_id", ":guild_id", ":guild_id")  # NULL if not shown.


class Span(NamedTuple):
    """The period that a server's latest chronicle covers, from `after` to `up_to`."""

    number: int
    number_before: int  # The number of the chronicle before it.
    after: int
    up_to: int


class Leader(NamedTuple):
    user_id: int
    told_in: int | None  # The number of the chronicle that announces this leader, if any does.


@dataclass(slots=True)
class Deed:
    user_id: int
    kind: str
    digger: str  # The name of the player's character.
    generation: int  # Which of the run's successive characters that is, from 1.
    day: int  # The game day of the run, which is one playthrough.
    detail: str  # The subject of the game event, such as a cause of death, or else its amount.
    amount: int = 0  # The event's figure, such as a number of villagers.
    player_name: str = ""


def queue_for_tick(
    tick: datetime, clock_lead_ms: int, guild_id: int | None = None, since: int = 0
) -> list[Statement]:
    """Queue the tick's chronicle for every server, each at its chosen hour in the next 24 hours.

    Given a `guild_id`, queue only that server's, and only if its hour is not before `since`.
    `clock_lead_ms` is how far the bot's clock is ahead of the system's, on which `tick` is given.
    """
    # Without this, a clock that once ran ahead would stop the chronicle until that date came.
    undo_future = "UPDATE servers SET chronicle_number = ?1 - 1 WHERE chronicle_number > ?1 + 1"
    drop_unsent = f"""
        DELETE FROM posts WHERE kind = '{KIND}' AND NOT attempts
            AND guild_id = coalesce(?, guild_id)
    """
    queue = f"""
        INSERT INTO posts (guild_id, kind, number, due_at, rests_until)
        SELECT guild_id, '{KIND}', ?1, at, at FROM (
            SELECT guild_id,
                ?2 + coalesce((chronicle_hour * 60 - ?3 + 1440) % 1440, 0) * 60000 AS at
            FROM servers WHERE guild_id = coalesce(?4, guild_id)
                AND channel_id AND NOT channel_lost AND chronicle_number < ?1
        ) WHERE at >= ?5 ON CONFLICT DO NOTHING
    """
    tick_at = int(tick.timestamp()) * 1000 + clock_lead_ms
    minute_of_day = tick.hour * 60 + tick.minute
    return [
        (undo_future, (tick.toordinal(),)),
        (drop_unsent, (guild_id,)),
        (queue, (tick.toordinal(), tick_at, minute_of_day, guild_id, since)),
    ]


def begin(guild_id: int, number: int, now: int) -> Statement:
    """Set the period that a chronicle covers, once only, so that a retry reports the same."""
    sql = """
        UPDATE servers SET chronicle_before = chronicle_number, chronicle_number = ?2,
            chronicle_from = chronicled_at, chronicled_at = max(chronicled_at, ?3)
        WHERE guild_id = ?1 AND chronicle_number < ?2
    """
    return sql, (guild_id, number, now)


async def span(db: Database, guild_id: int) -> Span | None:
    sql = """
        SELECT chronicle_number AS number, chronicle_before AS number_before,
            chronicle_from AS after, chronicled_at AS up_to
        FROM servers WHERE guild_id = ?
    """
    return next((Span(**row) for row in await db.look_up(sql, guild_id)), None)


async def reserve_siege_news(db: Database, guild_id: int, number: int, siege: int) -> bool:
    """Claim the news of a siege's end for chronicle `number`. Return False if another has it."""
    reserve = """
        UPDATE servers SET siege_told = ?3, siege_told_in = ?2
        WHERE guild_id = ?1 AND siege_told IS NOT ?3
    """
    await db.write((reserve, (guild_id, number, siege)))
    sql = "SELECT 1 FROM servers WHERE guild_id = ? AND siege_told_in = ?"
    return bool(await db.look_up(sql, guild_id, number))


async def leaders(db: Database, guild_id: int) -> dict[str, Leader]:
    """Return, by board, who was in first place when a chronicle last looked."""
    sql = "SELECT board, user_id, told_in FROM leaders WHERE guild_id = ?"
    rows = await db.look_up(sql, guild_id)
    return {row["board"]: Leader(row["user_id"], row["told_in"]) for row in rows}


def set_leader(guild_id: int, board: str, leader: Leader) -> Statement:
    sql = """
        INSERT OR REPLACE INTO leaders (guild_id, board, user_id, told_in)
        SELECT guild_id, ?2, user_id, ?4 FROM listed CROSS JOIN servers USING (guild_id)
        WHERE guild_id = ?1 AND user_id = ?3
    """
    return sql, (guild_id, board, leader.user_id, leader.told_in)


def add_deed(deed: Deed, at: int) -> Statement:
    sql = f"INSERT INTO deeds ({_DEED}, at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    who = deed.digger, deed.generation
    return sql, (deed.user_id, deed.kind, *who, deed.day, deed.detail, deed.amount, at)


async def top_deeds(
    db: Database, guild_id: int, period: Span, weights: dict[str, int], max_per_kind: int
) -> list[tuple[Deed, int]]:
    """Return each member's top deed, with the number of members whose top deed is of its kind.

    `weights` gives each kind's importance. Only `max_per_kind` deeds of a kind are returned, from
    the longest runs. Members who may not be named are left out.
    """
    sql = f"""
        WITH weighed AS (
            SELECT id, {_DEED}, json_extract(:weights, '$.' || kind) AS weight
            FROM members AS doer CROSS JOIN deeds USING (user_id)
            WHERE guild_id = :guild_id AND {_DOER_NAME} IS NOT NULL AND at > :after AND at <= :up_to
        ), by_player AS (
            SELECT id, {_DEED}, weight,
                row_number() OVER (PARTITION BY user_id ORDER BY weight DESC, id DESC) AS nth
            FROM weighed WHERE weight
        ), by_kind AS (
            SELECT {_DEED}, weight,
                row_number() OVER (PARTITION BY kind ORDER BY day DESC, id) AS place,
                count(*) OVER (PARTITION BY kind) AS same_kind
            FROM by_player WHERE nth = 1
        )
        SELECT {_DEED}, {_DOER_NAME} AS player_name, same_kind FROM by_kind AS doer
        WHERE place <= :max_per_kind ORDER BY weight DESC, kind, place
    """
    choice = {"guild_id": guild_id, "weights": json.dumps(weights), "max_per_kind": max_per_kind}
    rows = await db.search(sql, period._asdict() | choice)
    return [(from_row(Deed, row), row["same_kind"]) for row in rows]


def prune_deeds(before: int) -> Statement:
    return "DELETE FROM deeds WHERE at < ?", (before,)
