"""Notices: direct messages (DMs) to a player, such as a warning or the news of a death.

While a row has a `send_at` it is in the outbox. Afterwards it stays, for the player to look up.
Times are in milliseconds since 1970. A `Statement` is SQL that the caller must still commit.
"""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from db.database import Database, as_json, from_row
from db.writer import Statement

KEPT_PER_PLAYER = 100


class Delivery(StrEnum):
    PENDING = "pending"
    SENT = "sent"
    MUTED = "muted"  # The player chose not to get this kind by DM.
    OUTDATED = "overtaken"  # The notice was no longer true when it was to be sent.
    UNDELIVERED = "undelivered"  # Sending failed, and was given up.


@dataclass(slots=True)
class Notice:
    user_id: int
    kind: str
    at: int  # When the event happened.
    run_uuid: str  # Identifies the run, which is one playthrough.
    generation: int  # Which of the run's successive characters it concerns, from 1.
    digger: str  # The name of the player's character.
    day: int  # The day of the run.
    cause: str | None  # The cause of the death that happened, or that a warning predicts.
    delivery: Delivery = Delivery.PENDING
    attempts: int = 0
    id: int = 0
    unix: int = 0  # When the event happened, in Unix seconds.


_COLUMNS = "user_id, kind, at, run_uuid, generation, digger, day, cause, delivery"
_LEAD = "coalesce((SELECT lead FROM heartbeat), 0)"  # The bot's clock minus the system's, in ms.
# A row's Unix time is `at` minus its own `lead`. If the result is over a minute in the future, the
# system's clock was ahead when the row was written, and the present lead is used instead.
UNIX_SECONDS_SQL = f"""
    (at - iif(at - lead > (SELECT at - lead + 60000 FROM heartbeat), {_LEAD}, lead)) / 1000
"""
_SELECT = f"SELECT {_COLUMNS}, attempts, id, {UNIX_SECONDS_SQL} AS unix FROM notices"
_ADD = f"""
    INSERT INTO notices ({_COLUMNS}, send_at, snapshot, lead)
    VALUES (?,?,?,?,?,?,?,?,?,?,?, {_LEAD})
"""
_NO_DM_CHANNEL_YET = """EXISTS (
    SELECT 1 FROM players
    WHERE players.user_id = notices.user_id AND dm_channel_id IS NULL AND NOT dms_closed
)"""
_TRIM = f"""
    DELETE FROM notices WHERE user_id = ?1 AND send_at IS NULL AND id <= (
        SELECT id FROM notices WHERE user_id = ?1 ORDER BY id DESC LIMIT 1 OFFSET {KEPT_PER_PLAYER}
    )
"""


def add(notice: Notice, snapshot: bytes | None = None) -> list[Statement]:
    """Store a notice, and trim the player's history. `snapshot` is the save at a death."""
    about = (notice.run_uuid, notice.generation, notice.digger, notice.day, notice.cause)
    outbox = (notice.at, snapshot) if notice.delivery is Delivery.PENDING else (None, None)
    return [
        (_ADD, (notice.user_id, notice.kind, notice.at, *about, notice.delivery, *outbox)),
        (_TRIM, (notice.user_id,)),
    ]


def set_delivery(notice: Notice, delivery: Delivery) -> Statement:
    sql = "UPDATE notices SET delivery = ?, send_at = NULL, snapshot = NULL WHERE id = ?"
    return sql, (delivery, notice.id)


def retry(notice: Notice, at: int) -> Statement:
    return "UPDATE notices SET attempts = attempts + 1, send_at = ? WHERE id = ?", (at, notice.id)


async def to_send(
    db: Database, now: int, limit: int, except_user_ids: Iterable[int] = ()
) -> list[Notice]:
    sql = f"""
        {_SELECT} WHERE send_at <= ? AND user_id NOT IN (SELECT value FROM json_each(?))
            AND NOT {_NO_DM_CHANNEL_YET}
        ORDER BY send_at, id LIMIT ?
    """
    return [_notice(row) for row in await db.search(sql, (now, as_json(except_user_ids), limit))]


async def waiting_for_a_channel(db: Database, now: int) -> int | None:
    """Return the player with the oldest due notice, of those whose DM channel is not yet open."""
    sql = f"SELECT user_id FROM notices WHERE send_at <= ? AND {_NO_DM_CHANNEL_YET}"
    return await db.search_value(f"{sql} ORDER BY send_at LIMIT 1", (now,))


def postpone(user_id: int, until: int) -> Statement:
    return "UPDATE notices SET send_at = ?2 WHERE user_id = ?1 AND send_at < ?2", (user_id, until)


async def next_send_at(db: Database) -> int | None:
    return await db.search_value("SELECT min(send_at) FROM notices WHERE send_at IS NOT NULL")


async def snapshot(db: Database, notice: Notice) -> bytes | None:
    return await db.look_up_value("SELECT snapshot FROM notices WHERE id = ?", notice.id)


async def of_player(db: Database, user_id: int) -> list[Notice]:
    rows = await db.look_up(f"{_SELECT} WHERE user_id = ? ORDER BY id DESC", user_id)
    return [_notice(row) for row in rows]


def _notice(row: sqlite3.Row) -> Notice:
    return from_row(Notice, row, delivery=Delivery(row["delivery"]))
