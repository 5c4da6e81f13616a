"""Copies of the database: taken while it is in use, checked, and kept for two weeks."""

import os
import re
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from pathlib import Path

from db import file
from db.problem import Problem

KEPT_DAYS = 14
_PAGES_PER_STEP, _INSTRUCTIONS_PER_STEP = 256, 100_000
_REST_SECONDS = 0.004
_NAME = re.compile(r"(\d{4}-\d\d-\d\d)T\d{6}-[a-z-]+\.(?:db.*|json)")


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
        if not file.schema_version(source, database):
            raise Problem(f"{database} is empty.", "There is nothing to back up.")
        file.check_length(source, database)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)
            try:
                _copy(source, partial, between_steps)
                source.execute("COMMIT")  # The log cannot be emptied while the snapshot is held.
                _check(partial, between_steps)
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
        copy.executescript(file.DURABLE)
        copy.execute("PRAGMA journal_mode = DELETE")


def _check(copy: Path, between_steps: Callable[[], None]) -> None:
    """Or copies of a corrupt file would, day by day, take the place of every sound backup."""
    with closing(sqlite3.connect(copy)) as connection:
        connection.set_progress_handler(between_steps, _INSTRUCTIONS_PER_STEP)
        file.check_integrity(connection)


def check_none_left_behind(database: Path) -> None:
    """For a database that is missing or empty. Starting afresh would, in time, prune them all."""
    days = _days(database)
    copies = [p for day in days.values() for p in day if p.suffix == ".db" and p.stat().st_size]
    if copies:
        latest = next((p for p in reversed(copies) if "replaced" not in p.name), copies[-1])
        raise Problem(
            f"{database} is {'empty' if database.exists() else 'missing'}, but it has backups.",
            f'Put the latest back with `mawbound restore "{latest}"`.\n'
            f"To start afresh on purpose, move the folder {folder(database)} away first.",
        )


def prune(database: Path, now: datetime) -> None:
    """Keep the backups of today and of the latest other days that have any, `KEPT_DAYS` in all.

    Days are counted and not measured, so a wrong clock can cost only one and prolong none.
    """
    days, today = _days(database), f"{now:%F}"
    days[today] = days.pop(today, [])
    for day in list(days)[:-KEPT_DAYS]:
        for path in days.pop(day):
            path.unlink()
    _calendar(database).write_text("\n".join(days), encoding="ascii")


def _calendar(database: Path) -> Path:
    """Lists the backups' dates in the order in which they came, which a clock cannot tell."""
    return database.with_name(f"{database.name}-days")


def _days(database: Path) -> dict[str, list[Path]]:
    """What `named` named, by date, oldest first. Other files are not ours."""
    calendar = _calendar(database)
    known = calendar.read_text("ascii", errors="ignore").split() if calendar.exists() else []
    days: dict[str, list[Path]] = {day: [] for day in known}
    for path in sorted(folder(database).glob("*")):
        if match := _NAME.fullmatch(path.name):
            days.setdefault(match[1], []).append(path)
    return {day: paths for day, paths in days.items() if paths}
