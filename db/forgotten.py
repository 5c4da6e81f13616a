"""Who has erased their data, and when, so that no older backup brings it back.

The record is a table, and also a text file among the backups, which outlives a lost database.
"""

import asyncio
import logging
import os
import re
import sqlite3
from hashlib import blake2b
from pathlib import Path

from db import backups, carried, file, players
from db.database import Database
from db.problem import Problem
from db.writer import SCRUB

Erasures = dict[bytes, int]
"""The time of each player's latest erasure, by the digest of their id."""

LIST_NAME = "erasures.txt"

_TABLE = "forgotten", "mark, at"
_NOTE = """
    INSERT INTO forgotten (mark, at) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET at = max(at, ?2)
"""
_LINE = re.compile(rb"([0-9a-f]{12}) ([0-9]{1,18})\b")

log = logging.getLogger(__name__)


def id_digest(user_id: int) -> bytes:
    """Six bytes. It can be checked against an id, but is too short to give one back."""
    return blake2b(user_id.to_bytes(8), digest_size=6, person=b"forgotten").digest()


async def erase(db: Database, user_id: int, now: int) -> None:
    """Deletes a player, takes them off the disk, and records that in both places."""
    digest = id_digest(user_id)
    await db.write((_NOTE, (digest, now)), *players.delete(user_id), SCRUB)
    try:
        await asyncio.to_thread(add_to_list, db.path, {digest: now})
    except (OSError, Problem) as error:
        log.warning("An erasure is not yet listed among the backups: %s", error)


async def at(db: Database, user_id: int) -> int | None:
    return await _at(db, id_digest(user_id))


async def unrecorded_until(db: Database) -> int | None:
    """0.1.0 noted no erasure. This is when it last ran on the file, if it ever did."""
    return await _at(db, b"")


def list_all(database: Path) -> None:
    """For the daily backup. It adds those that earlier versions, or a failure, left unlisted."""
    with file.opened(database) as connection:
        add_to_list(database, in_table(connection))


def in_table(connection: sqlite3.Connection) -> Erasures:
    return {digest: at for digest, at in sorted(carried.read(connection, *_TABLE)) if digest}


def in_list(folder: Path) -> Erasures:
    path = folder / LIST_NAME
    lines = _LINE.findall(path.read_bytes()) if path.is_file() else []
    return dict(sorted((bytes.fromhex(digest.decode()), int(at)) for digest, at in lines))


def add_to_list(database: Path, erasures: Erasures) -> None:
    """Adds those that the file among the backups does not have yet."""
    folder = backups.folder(database)
    if new := erasures.items() - in_list(folder).items():
        backups.make_folder(folder)
        (path := folder / LIST_NAME).touch(mode=0o600)
        with path.open("a", encoding="ascii") as stream:
            stream.writelines(f"{digest.hex()} {at}\n" for digest, at in new)
            stream.flush()
            os.fsync(stream)


def apply(erasures: Erasures, backup: sqlite3.Connection) -> None:
    """Deletes from a backup those who were erased after it."""
    stored = backup.execute("SELECT user_id, caught_up_at FROM runs").fetchall() if erasures else []
    for user_id, caught_up_at in stored:
        if caught_up_at <= erasures.get(id_digest(user_id), -1):
            for statement in players.delete(user_id):
                backup.execute(*statement)
    if file.columns(backup, "forgotten"):
        backup.executemany(_NOTE, erasures.items())
    else:
        carried.add(backup, *_TABLE, erasures.items())


async def _at(db: Database, key: bytes) -> int | None:
    rows = await db.look_up("SELECT at FROM forgotten WHERE mark = ?", key)
    return rows[0][0] if rows else None
