"""Who has erased their data, and when, so that no older backup brings it back."""

from hashlib import blake2b

from db.database import Database
from db.writer import Statement


def mark(user_id: int) -> bytes:
    """It can be checked against an id. It is shorter than one, so many ids would fit it."""
    return blake2b(user_id.to_bytes(8), digest_size=6, person=b"forgotten").digest()


def note(user_id: int, at: int) -> Statement:
    return "INSERT OR REPLACE INTO forgotten (mark, at) VALUES (?, ?)", (mark(user_id), at)


async def at(db: Database, user_id: int) -> int | None:
    return await _at(db, mark(user_id))


async def unrecorded_until(db: Database) -> int | None:
    """0.1.0 noted no erasure. This is when it last ran on the file, if it ever did."""
    return await _at(db, b"")


async def _at(db: Database, key: bytes) -> int | None:
    rows = await db.look_up("SELECT at FROM forgotten WHERE mark = ?", key)
    return rows[0][0] if rows else None
