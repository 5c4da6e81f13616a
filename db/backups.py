"""Backups of the database: taken while it is in use, verified, and pruned to 14 days' worth.

A backup ends with the SHA-256 of its pages. SQLite ignores bytes past the last page, so the file is
still an ordinary database.
"""

import hashlib
import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from db import file
from db.errors import Problem

KEPT_DAYS = 14
_BYTES_PER_STEP = 1 << 20  # A step is the work between two calls of `between_steps`.
_SQLITE_INSTRUCTIONS_PER_STEP, _SQLITE_INSTRUCTIONS_PER_SIZE_CHECK = 20_000, 2_000
_MIN_PAGE_BYTES = 512  # Every page size is a multiple of this, so any remainder is the checksum.
_SLEEP_PER_SECOND_OF_WORK = 3
_BACKUP_NAME = re.compile(r"(\d{4}-\d\d-\d\d)T\d{6}-[a-z-]+\.(?:db.*|json)")

Callback = Callable[[], None]


def folder(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


def path_for(database: Path, when: datetime, reason: str) -> Path:
    return folder(database) / f"{when:%Y-%m-%dT%H%M%S}-{reason}.db"


def throttle() -> Callback:
    """Return a callback for `take` that sleeps in proportion to the CPU used, to spare the bot."""
    cpu_at_last_sleep = time.thread_time()

    def sleep() -> None:
        nonlocal cpu_at_last_sleep
        time.sleep((time.thread_time() - cpu_at_last_sleep) * _SLEEP_PER_SECOND_OF_WORK)
        cpu_at_last_sleep = time.thread_time()

    return sleep


def make_folder(path: Path) -> None:
    check_folder(path)
    path.mkdir(parents=True, exist_ok=True)


def check_folder(path: Path) -> None:
    """Raise a `Problem` unless backups could be written to the folder."""
    file.check_links(path)
    if path.exists() and not path.is_dir():
        raise Problem(f"Cannot use {path} for backups: it is a file.", "Move it away.")
    file.check_writable(path)


def take(database: Path, target: Path, between_steps: Callback = lambda: None) -> None:
    """Back up a consistent snapshot to `target`, which appears only once it is complete.

    `between_steps` is called often during the work. It may sleep, or raise to abandon the backup.
    """
    with _replacing(target) as partial:
        _copy(database, partial, between_steps, verify=True)
        with partial.open("r+b") as stream:
            stream.write(_checksum(stream, partial.stat().st_size, between_steps))
            stream.flush()
            os.fsync(stream)


def copy(database: Path, target: Path) -> None:
    """Copy a database that is known to be sound. The copy gets no checksum, as it will change."""
    with _replacing(target) as partial:
        _copy(database, partial, lambda: None, verify=False)


@contextmanager
def opened(backup: Path, *, accept_damage: bool = False) -> Iterator[sqlite3.Connection]:
    """Connect to a sound backup of this game, or raise. `accept_damage` skips the checksum only."""
    if backup.is_file() and not (accept_damage or _matches_checksum(backup)):
        raise Problem(
            f"{backup} is corrupt, or not a database: "
            "it was changed, or its last bytes are missing.",
            f"{file.CHOOSE_ANOTHER} If none is sound, add --accept-damage.",
        )
    with file.opened(backup, remedy_if_corrupt=file.CHOOSE_ANOTHER) as connection:
        if not file.schema_version(connection, backup):
            raise Problem(f"{backup} is empty.", file.CHOOSE_ANOTHER)
        file.check_length(connection, backup)
        yield connection


def _matches_checksum(backup: Path) -> bool:
    size = backup.stat().st_size
    if not (checksum_bytes := size % _MIN_PAGE_BYTES):
        return True  # A backup from before 0.3.0 ends at its last page, with no checksum.
    with backup.open("rb") as stream:
        return _checksum(stream, size - checksum_bytes, lambda: None) == stream.read()


def _checksum(stream: BinaryIO, length: int, between_steps: Callback) -> bytes:
    digest = hashlib.sha256()
    for start in range(0, length, _BYTES_PER_STEP):
        digest.update(stream.read(min(_BYTES_PER_STEP, length - start)))
        between_steps()
    return digest.digest()


@contextmanager
def _replacing(target: Path) -> Iterator[Path]:
    """Yield a temporary path, which is renamed to `target` only if the `with` body succeeds."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        yield partial
        partial.replace(target)
    except OSError as error:
        raise _write_problem(target, error) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def _copy(database: Path, target: Path, between_steps: Callback, *, verify: bool) -> None:
    with file.opened(database) as source:
        if not file.schema_version(source, database):
            raise Problem(f"{database} is empty.", "There is nothing to back up.")
        file.check_length(source, database)
        make_folder(target.parent)
        target.unlink(missing_ok=True)
        target.touch(mode=0o600)
        try:
            if verify:  # Otherwise copies of a corrupt file would in time replace all good backups.
                source.set_progress_handler(between_steps, _SQLITE_INSTRUCTIONS_PER_STEP)
                file.check_integrity(source)
            _vacuum_into(source, target, between_steps)
        except sqlite3.OperationalError as error:
            raise _write_problem(target, error) from None


def _vacuum_into(source: sqlite3.Connection, target: Path, between_steps: Callback) -> None:
    """Copy rows and not pages, so that no remains of erased data reach the copy.

    The copy is synced as it grows: a whole file flushed at the end would delay the bot's commits.
    """
    with target.open("r+b") as written:
        synced_bytes = 0

        def sync_if_grown() -> None:
            nonlocal synced_bytes
            if (size := os.fstat(written.fileno()).st_size) - synced_bytes >= _BYTES_PER_STEP:
                synced_bytes = size
                os.fsync(written)
                between_steps()

        source.set_progress_handler(sync_if_grown, _SQLITE_INSTRUCTIONS_PER_SIZE_CHECK)
        source.execute("VACUUM INTO ?", [str(target.absolute())])
        os.fsync(written)


def _write_problem(target: Path, error: Exception) -> Problem:
    return Problem(
        f"Cannot write to {target.parent}: {error}.",
        "Check the folder's permissions and free space.",
    )


def latest(database: Path) -> Path | None:
    """Return the newest backup, preferring any other to a copy that a restore set aside."""
    paths = [path for day in _backups_by_date(database).values() for path in day]
    copies = [path for path in paths if path.suffix == ".db" and path.stat().st_size]
    return max(reversed(copies), key=lambda path: "replaced" not in path.name, default=None)


def refuse_if_backups_exist(database: Path) -> None:
    """Raise if this missing or empty database has backups: starting afresh would prune them all."""
    file.check_links(folder(database))
    if backup := latest(database):
        raise Problem(
            f"{database} is {'empty' if database.exists() else 'missing'}, but it has backups.",
            f'Put the latest back with `mawbound restore "{backup}"`.\n'
            f"To start afresh on purpose, move the folder {folder(database)} away first.",
        )


def prune(database: Path, now: datetime) -> None:
    """Delete all backups but those of the last `KEPT_DAYS` dates that have any, counting today.

    Dates are counted, not aged: a wrong clock prunes one date early at most, and never late.
    """
    days, today = _backups_by_date(database), f"{now:%F}"
    days[today] = days.pop(today, [])
    for day in list(days)[:-KEPT_DAYS]:
        for path in days.pop(day):
            path.unlink()
    _dates_file(database).write_text("\n".join(days), encoding="ascii")


def _dates_file(database: Path) -> Path:
    """Return the file that lists the backups' dates in the order taken, whatever the clock said."""
    return database.with_name(f"{database.name}-days")


def _backups_by_date(database: Path) -> dict[str, list[Path]]:
    """Return the backups by date, in the order taken. Files with other names are ignored."""
    dates_file = _dates_file(database)
    known = dates_file.read_text("ascii", errors="ignore").split() if dates_file.exists() else []
    days: dict[str, list[Path]] = {day: [] for day in known}
    for path in sorted(folder(database).glob("*")):
        if match := _BACKUP_NAME.fullmatch(path.name):
            days.setdefault(match[1], []).append(path)
    return {day: paths for day, paths in days.items() if paths}
