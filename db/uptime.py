"""The process's own record: its heartbeat, outages, daily ticks and the last command sync."""

from typing import NamedTuple

from db.database import Database
from db.writer import Statement


class LastHeartbeat(NamedTuple):
    at: int
    lead: int


class Outage(NamedTuple):
    began_at: int
    ended_at: int

    @property
    def length(self) -> int:
        return self.ended_at - self.began_at


class Tick(NamedTuple):
    date: str
    began_at: int
    last_user_id: int = 0
    finished_at: int | None = None


_TICK = ", ".join(Tick._fields)
_NEAREST = "(SELECT coalesce(max(user_id), 0) FROM runs WHERE user_id <= {})"


async def last_heartbeat(db: Database) -> LastHeartbeat | None:
    """When it was, and how far the bot's clock then led the system's."""
    rows = await db.look_up("SELECT at, lead FROM heartbeat")
    return LastHeartbeat(*rows[0]) if rows else None


def beat(at: int, lead: int) -> Statement:
    return "INSERT OR REPLACE INTO heartbeat (id, at, lead) VALUES (1, ?, ?)", (at, lead)


async def outages(db: Database) -> list[Outage]:
    rows = await db.search("SELECT began_at, ended_at FROM outages ORDER BY began_at")
    return [Outage(*row) for row in rows]


def add_outage(outage: Outage) -> Statement:
    return "INSERT OR REPLACE INTO outages (began_at, ended_at) VALUES (?, ?)", outage


async def restarts(db: Database, since: int) -> list[Outage]:
    sql = "SELECT began_at, ended_at FROM restarts WHERE ended_at > ?"
    return [Outage(*row) for row in await db.search(sql, (since,))]


def add_restart(gap: Outage) -> Statement:
    return "INSERT OR REPLACE INTO restarts (began_at, ended_at) VALUES (?, ?)", gap


async def tick(db: Database, date: str) -> Tick | None:
    rows = await db.look_up(f"SELECT {_TICK} FROM ticks WHERE date = ?", date)
    return Tick(*rows[0]) if rows else None


def store_tick(progress: Tick) -> Statement:
    """Its place is kept by the id of a player who is still there, never of one who is erased."""
    sql = f"INSERT OR REPLACE INTO ticks ({_TICK}) VALUES (?1, ?2, {_NEAREST.format('?3')}, ?4)"
    return sql, progress


def forget_in_ticks(user_id: int) -> Statement:
    """For after the player's run is deleted."""
    sql = f"UPDATE ticks SET last_user_id = {_NEAREST.format('?1')} WHERE last_user_id = ?1"
    return sql, (user_id,)


def prune(before: int) -> list[Statement]:
    return [
        ("DELETE FROM outages WHERE ended_at < ?", (before,)),
        ("DELETE FROM restarts WHERE ended_at < ?", (before,)),
        ("DELETE FROM ticks WHERE began_at < ?", (before,)),
    ]


async def is_synced(db: Database, digest: str) -> bool:
    return bool(await db.look_up("SELECT 1 FROM synced WHERE digest = ?", digest))


def synced(digest: str) -> Statement:
    return "INSERT OR REPLACE INTO synced (id, digest) VALUES (1, ?)", (digest,)


async def pace(db: Database) -> int | None:
    """That of the last start."""
    rows = await db.look_up("SELECT pace FROM last_pace")
    return rows[0][0] if rows else None


def set_pace(pace: int) -> Statement:
    return "INSERT OR REPLACE INTO last_pace (id, pace) VALUES (1, ?)", (pace,)
