"""What the bot records about itself: its heartbeat, downtime, daily jobs and last command sync.

The heartbeat is a time that the bot keeps storing while it is up. A long gap in it is an outage.
Times are in milliseconds since 1970. A `Statement` is SQL that the caller must still commit.
"""

from typing import NamedTuple

from db.database import Database
from db.writer import Statement


class LastHeartbeat(NamedTuple):
    at: int
    lead: int  # How many milliseconds the bot's clock was ahead of the system's.


class Outage(NamedTuple):
    began_at: int
    ended_at: int

    @property
    def length(self) -> int:
        return self.ended_at - self.began_at


class Tick(NamedTuple):
    """The progress of one day's daily job, which visits the players in order of id."""

    date: str  # In UTC, as YYYY-MM-DD.
    began_at: int
    last_user_id: int = 0  # The job resumes after this id.
    finished_at: int | None = None


_TICK = ", ".join(Tick._fields)
# SQL for the highest id of an existing player that is no higher than `{}`.
_LAST_ID_UP_TO = "(SELECT coalesce(max(user_id), 0) FROM runs WHERE user_id <= {})"


async def last_heartbeat(db: Database) -> LastHeartbeat | None:
    rows = await db.look_up("SELECT at, lead FROM heartbeat")
    return LastHeartbeat(**rows[0]) if rows else None


def store_heartbeat(at: int, lead: int) -> Statement:
    return "INSERT OR REPLACE INTO heartbeat (id, at, lead) VALUES (1, ?, ?)", (at, lead)


async def outages(db: Database) -> list[Outage]:
    rows = await db.search("SELECT began_at, ended_at FROM outages ORDER BY began_at")
    return [Outage(**row) for row in rows]


def add_outage(outage: Outage) -> Statement:
    return "INSERT OR REPLACE INTO outages (began_at, ended_at) VALUES (?, ?)", outage


async def restarts(db: Database, since: int) -> list[Outage]:
    """Return the gaps between one process and the next. Short ones can add up to an outage."""
    sql = "SELECT began_at, ended_at FROM restarts WHERE ended_at > ?"
    return [Outage(**row) for row in await db.search(sql, (since,))]


def add_restart(gap: Outage) -> Statement:
    return "INSERT OR REPLACE INTO restarts (began_at, ended_at) VALUES (?, ?)", gap


async def tick(db: Database, date: str) -> Tick | None:
    rows = await db.look_up(f"SELECT {_TICK} FROM ticks WHERE date = ?", date)
    return Tick(**rows[0]) if rows else None


def store_tick(progress: Tick) -> Statement:
    """Store the progress. An erased player's id must not be kept, so it is rounded down."""
    last_user_id = _LAST_ID_UP_TO.format("?3")
    sql = f"INSERT OR REPLACE INTO ticks ({_TICK}) VALUES (?1, ?2, {last_user_id}, ?4)"
    return sql, progress


def forget_in_ticks(user_id: int) -> Statement:
    """Replace an erased player's id in the ticks. Their run must have been deleted first."""
    sql = f"UPDATE ticks SET last_user_id = {_LAST_ID_UP_TO.format('?1')} WHERE last_user_id = ?1"
    return sql, (user_id,)


def prune(before: int) -> list[Statement]:
    return [
        ("DELETE FROM outages WHERE ended_at < ?", (before,)),
        ("DELETE FROM restarts WHERE ended_at < ?", (before,)),
        ("DELETE FROM ticks WHERE began_at < ?", (before,)),
    ]


async def are_commands_synced(db: Database, digest: str) -> bool:
    """Whether the slash commands that were last uploaded to Discord had this hash."""
    return bool(await db.look_up("SELECT 1 FROM synced WHERE digest = ?", digest))


def store_commands_digest(digest: str) -> Statement:
    return "INSERT OR REPLACE INTO synced (id, digest) VALUES (1, ?)", (digest,)


async def last_pace(db: Database) -> int | None:
    """Return the game's speed multiplier as it was set when the bot last started."""
    return await db.look_up_value("SELECT pace FROM last_pace")


def set_pace(pace: int) -> Statement:
    return "INSERT OR REPLACE INTO last_pace (id, pace) VALUES (1, ?)", (pace,)
