"""Copies of the database: taken while it is in use, checked before they are put back."""

import os
import re
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from db import file
from db.problem import Problem

KEPT_DAYS = 14
_PAGES_PER_STEP, _INSTRUCTIONS_PER_STEP = 256, 100_000
_REST_SECONDS = 0.004
_NAME = re.compile(r"(\d{4}-\d\d-\d\d)T\d{6}-[a-z-]+\.db.*")


def folder(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


def named(database: Path, when: datetime, reason: str) -> Path:
    return folder(database) / f"{when:%Y-%m-%dT%H%M%S}-{reason}.db"


def rest() -> None:
    """For between the steps of a backup: it leaves the disk and the core to a running bot."""
    time.sleep(_REST_SECONDS)


def take(database: Path, target: Path, between_steps: Callable[[], None] = lambda: None) -> None:
    """Copy one moment's state to `target`, which appears only once it is complete and sound.

    `between_steps` may raise, to give the copy up.
    """
    partial = target.with_name(f"{target.name}.partial")
    with file.opened(database) as source:
        source.execute("BEGIN")  # One snapshot. Without it, each commit would restart the copy.
        file.schema_version(source, database)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)
            try:
                _copy(source, partial, between_steps)
                source.execute("COMMIT")  # The log cannot be emptied while the snapshot is held.
                _check(partial, database, between_steps)
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)
        except (OSError, sqlite3.OperationalError) as error:
            raise Problem(
                f"Cannot write {target}: {error}.", "Check the folder's permissions and free space."
            ) from None


def _copy(source: sqlite3.Connection, target: Path, between_steps: Callable[[], None]) -> None:
    """Synced step by step: a whole file flushed at the end would hold up the bot's commits."""
    with target.open("r+b") as written, closing(sqlite3.connect(target)) as copy:

        def after_step(*_: int) -> None:
            os.fsync(written)
            between_steps()

        source.backup(copy, pages=_PAGES_PER_STEP, progress=after_step)
        copy.execute("PRAGMA journal_mode = DELETE")


def _check(copy: Path, original: Path, between_steps: Callable[[], None]) -> None:
    """Or copies of a corrupt file would, day by day, take the place of every sound backup."""
    with closing(sqlite3.connect(copy)) as connection:
        connection.set_progress_handler(between_steps, _INSTRUCTIONS_PER_STEP)
        file.check_integrity(connection, original)


def restore(database: Path, backup: Path, now: datetime) -> Path | None:
    """Put a sound backup in the database's place. Returns where the replaced file went."""
    with file.opened(backup) as connection:
        if not file.schema_version(connection, backup):
            raise Problem(f"{backup} is empty.", "Nothing was changed. Choose another backup.")
    with file.claimed(database):
        incoming = database.with_name(f"{database.name}.incoming")
        take(backup, incoming)
        try:
            kept = _move_aside(database, now)
            incoming.replace(database)
        finally:
            incoming.unlink(missing_ok=True)
    return kept


def _move_aside(database: Path, now: datetime) -> Path | None:
    """Moved and not copied, because it may be corrupt. Its log holds its latest commits."""
    while (kept := named(database, now, "replaced")).exists():
        now += timedelta(seconds=1)
    kept.parent.mkdir(exist_ok=True)
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.replace(f"{kept}{suffix}")
    return kept if kept.exists() else None


def prune(database: Path, now: datetime) -> None:
    """Delete what `named` named, once it is `KEPT_DAYS` old. Other files are not ours.

    The latest daily backup always stays, in case no later one can be taken.
    """
    latest = max(folder(database).glob("*-daily.db"), default=None)
    expired = f"{now - timedelta(days=KEPT_DAYS):%Y-%m-%d}"
    for path in folder(database).glob("*"):
        if (match := _NAME.fullmatch(path.name)) and match[1] <= expired and path != latest:
            path.unlink()
