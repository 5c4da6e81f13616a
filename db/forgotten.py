"""Who has erased their data, and when, so that no older backup brings it back."""

from hashlib import blake2b
from pathlib import Path

from db import file
from db.database import Database
from db.problem import Problem
from db.writer import Statement

_NOTE = "INSERT OR REPLACE INTO forgotten (mark, at) VALUES (?, ?)"


def mark(user_id: int) -> bytes:
    """It can be checked against an id. It is shorter than one, so many ids would fit it."""
    return blake2b(user_id.to_bytes(8), digest_size=6, person=b"forgotten").digest()


def note(user_id: int, at: int) -> Statement:
    return _NOTE, (mark(user_id), at)


async def at(db: Database, user_id: int) -> int | None:
    return await _at(db, mark(user_id))


async def unrecorded_until(db: Database) -> int | None:
    """0.1.0 noted no erasure. This is when it last ran on the file, if it ever did."""
    return await _at(db, b"")


def carry_over(database: Path, incoming: Path) -> None:
    """Erase from a backup, which is to take the database's place, those erased since."""
    try:
        with file.opened(database) as present:
            erased = dict(present.execute("SELECT mark, at FROM forgotten WHERE mark != x''"))
    except Problem:  # It is missing, corrupt or older than the record.
        return
    with file.opened(incoming) as older:
        stored = (
            older.execute("SELECT user_id, caught_up_at FROM runs").fetchall() if erased else []
        )
        gone = [(who,) for who, at in stored if (when := erased.get(mark(who))) and at <= when]
        older.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; BEGIN")
        older.executemany("DELETE FROM runs WHERE user_id = ?", gone)
        if older.execute("PRAGMA table_info(forgotten)").fetchall():
            older.executemany(_NOTE, erased.items())
        older.execute("COMMIT")
        if gone:
            older.execute("VACUUM")


async def _at(db: Database, key: bytes) -> int | None:
    rows = await db.look_up("SELECT at FROM forgotten WHERE mark = ?", key)
    return rows[0][0] if rows else None
