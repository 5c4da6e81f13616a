"""Notices: rows of the outbox until they are settled, and of the player's journal for good."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from db.database import Database
from db.writer import Statement

KEPT_PER_PLAYER = 100


class Delivery(StrEnum):
    PENDING = "pending"
    SENT = "sent"
    MUTED = "muted"
    """The player chose not to get this kind by DM."""
    OVERTAKEN = "overtaken"
    """It was no longer true when its time came."""
    UNDELIVERED = "undelivered"


@dataclass(slots=True)
class Notice:
    user_id: int
    kind: str
    at: int
    """When it happened, in milliseconds."""
    run_uuid: str
    generation: int
    digger: str
    day: int
    cause: str | None
    """Of the death that came, or of the one that a warning foretold."""
    delivery: Delivery = Delivery.PENDING
    attempts: int = 0
    id: int = 0
    unix: int = 0
    """When it happened by the calendar, however the system's clock has been set since."""


_COLUMNS = "user_id, kind, at, run_uuid, generation, digger, day, cause, delivery"
_LEAD = "coalesce((SELECT lead FROM heartbeat), 0)"
# A date that is still to come was written while the system's clock was ahead.
UNIX = f"""
    (at - iif(at - lead > (SELECT at - lead + 60000 FROM heartbeat), {_LEAD}, lead)) / 1000
"""
_SELECT = f"SELECT {_COLUMNS}, attempts, id, {UNIX} FROM notices"
_ADD = f"""
    INSERT INTO notices ({_COLUMNS}, send_at, snapshot, lead)
    VALUES (?,?,?,?,?,?,?,?,?,?,?, {_LEAD})
"""
_UNOPENED = """EXISTS (
    SELECT 1 FROM players
    WHERE players.user_id = notices.user_id AND dm_channel_id IS NULL AND NOT dms_closed
)"""
_TRIM = f"""
    DELETE FROM notices WHERE user_id = ?1 AND send_at IS NULL AND id <= (
        SELECT id FROM notices WHERE user_id = ?1 ORDER BY id DESC LIMIT 1 OFFSET {KEPT_PER_PLAYER}
    )
"""


def add(notice: Notice, snapshot: bytes | None = None) -> list[Statement]:
    about = (notice.run_uuid, notice.generation, notice.digger, notice.day, notice.cause)
    outbox = (notice.at, snapshot) if notice.delivery is Delivery.PENDING else (None, None)
    return [
        (_ADD, (notice.user_id, notice.kind, notice.at, *about, notice.delivery, *outbox)),
        (_TRIM, (notice.user_id,)),
    ]


def settle(notice: Notice, delivery: Delivery) -> Statement:
    sql = "UPDATE notices SET delivery = ?, send_at = NULL, snapshot = NULL WHERE id = ?"
    return sql, (delivery, notice.id)


def retry(notice: Notice, at: int) -> Statement:
    return "UPDATE notices SET attempts = attempts + 1, send_at = ? WHERE id = ?", (at, notice.id)


async def to_send(
    db: Database, now: int, limit: int, but_not_to: Iterable[int] = ()
) -> list[Notice]:
    sql = f"""
        {_SELECT} WHERE send_at <= ? AND user_id NOT IN (SELECT value FROM json_each(?))
            AND NOT {_UNOPENED}
        ORDER BY send_at, id LIMIT ?
    """
    return [_notice(row) for row in await db.search(sql, (now, json.dumps([*but_not_to]), limit))]


async def waiting_for_a_channel(db: Database, now: int) -> int | None:
    """The player who has been owed a DM for longest, of those whose channel is not yet open."""
    sql = f"SELECT user_id FROM notices WHERE send_at <= ? AND {_UNOPENED} ORDER BY send_at LIMIT 1"
    return next((user_id for (user_id,) in await db.search(sql, (now,))), None)


def put_off(user_id: int, until: int) -> Statement:
    return "UPDATE notices SET send_at = ?2 WHERE user_id = ?1 AND send_at < ?2", (user_id, until)


async def next_send_at(db: Database) -> int | None:
    rows = await db.search("SELECT min(send_at) FROM notices WHERE send_at IS NOT NULL")
    return rows[0][0]  # type: ignore[no-any-return]


async def snapshot(db: Database, notice: Notice) -> bytes | None:
    rows = await db.look_up("SELECT snapshot FROM notices WHERE id = ?", notice.id)
    return rows[0][0] if rows else None


async def of_player(db: Database, user_id: int) -> list[Notice]:
    """Newest first, across runs and generations."""
    rows = await db.look_up(f"{_SELECT} WHERE user_id = ? ORDER BY id DESC", user_id)
    return [_notice(row) for row in rows]


def _notice(row: tuple[Any, ...]) -> Notice:
    notice = Notice(*row)
    notice.delivery = Delivery(notice.delivery)
    return notice
