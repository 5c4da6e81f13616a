"""Erases players' data, and records each erasure so that no older backup brings the data back.

The record is kept twice: in the table `forgotten`, whose column `mark` is a digest of the user id,
and in "the list", a text file among the backups that outlives a lost database. Times are in
milliseconds since 1970.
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
from db.errors import Problem
from db.writer import SCRUB

Erasures = dict[bytes, int]  # The time of each player's latest erasure, by the digest of their id.

LIST_NAME = "erasures.txt"

_TABLE = "forgotten", "mark, at"  # The table, and its columns.
_RECORD_ERASURE = """
    INSERT INTO forgotten (mark, at) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET at = max(at, ?2)
"""
_LIST_LINE = re.compile(rb"([0-9a-f]{12}) ([0-9]{1,18})\b")

log = logging.getLogger(__name__)


def id_digest(user_id: int) -> bytes:
    """Return a 6-byte digest, which can be checked against an id but is too short to reveal it."""
    return blake2b(user_id.to_bytes(8), digest_size=6, person=b"forgotten").digest()


async def erase(db: Database, user_id: int, now: int) -> None:
    """Delete a player, scrub them off the disk, and record that in the table and the list."""
    digest = id_digest(user_id)
    await db.write((_RECORD_ERASURE, (digest, now)), *players.delete(user_id), SCRUB)
    try:
        await asyncio.to_thread(add_to_list, db.path, {digest: now})
    except (OSError, Problem) as error:
        log.warning("An erasure is not yet listed among the backups: %s", error)


async def last_erased_at(db: Database, user_id: int) -> int | None:
    return await db.look_up_value("SELECT at FROM forgotten WHERE mark = ?", id_digest(user_id))


async def unrecorded_until(db: Database) -> int | None:
    """Return when version 0.1.0, which recorded no erasures, last ran on the file, if ever.

    A migration stored that time in a row with an empty digest.
    """
    return await db.look_up_value("SELECT at FROM forgotten WHERE mark = x''")


def complete_the_list(database: Path) -> None:
    """Add to the list any erasure that an earlier version, or a failed write, left out of it."""
    with file.opened(database) as connection:
        add_to_list(database, read_database(connection))


def read_database(connection: sqlite3.Connection) -> Erasures:
    """Return the erasures that a database records, keeping the latest for each player."""
    oldest_first = sorted(carried.read(connection, *_TABLE), key=lambda row: row["at"])
    return {row["mark"]: row["at"] for row in oldest_first if row["mark"]}


def read_list(folder: Path) -> Erasures:
    path = folder / LIST_NAME
    lines = _LIST_LINE.findall(path.read_bytes()) if path.is_file() else []
    return dict(sorted((bytes.fromhex(digest.decode()), int(at)) for digest, at in lines))


def add_to_list(database: Path, erasures: Erasures) -> None:
    folder = backups.folder(database)
    if new := erasures.items() - read_list(folder).items():
        backups.make_folder(folder)
        (path := folder / LIST_NAME).touch(mode=0o600)
        with path.open("a", encoding="ascii") as stream:
            stream.writelines(f"{digest.hex()} {at}\n" for digest, at in new)
            stream.flush()
            os.fsync(stream)


def apply(erasures: Erasures, backup: sqlite3.Connection) -> None:
    """Delete from a backup the players who were erased after it, and record the erasures in it."""
    runs = backup.execute("SELECT user_id, caught_up_at FROM runs").fetchall() if erasures else []
    for run in runs:
        # A run that was simulated after the erasure is a new one, begun by a player who came back.
        if run["caught_up_at"] <= erasures.get(id_digest(run["user_id"]), -1):
            for statement in players.delete(run["user_id"]):
                backup.execute(*statement)
    if file.columns(backup, "forgotten"):
        backup.executemany(_RECORD_ERASURE, erasures.items())
    else:
        carried.add(backup, *_TABLE, erasures.items())
