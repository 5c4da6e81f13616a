"""Copies of the database: taken while it is in use, checked, and kept for two weeks."""

import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from db import checksum, file
from db.problem import Problem

KEPT_DAYS = 14
_BYTES_PER_STEP, _INSTRUCTIONS_PER_STEP, _INSTRUCTIONS_PER_GLANCE = 1 << 20, 20_000, 2_000
_REST_PER_SECOND_OF_WORK = 3
_NAME = re.compile(r"(\d{4}-\d\d-\d\d)T\d{6}-[a-z-]+\.(?:db.*|json)")

Step = Callable[[], None]


def folder(database: Path) -> Path:
    return database.with_name(f"{database.stem}-backups")


def named(database: Path, when: datetime, reason: str) -> Path:
    return folder(database) / f"{when:%Y-%m-%dT%H%M%S}-{reason}.db"


def resting() -> Step:
    """A step for `take` that sleeps in proportion to its work, to leave a running bot the core."""
    rested_at = time.thread_time()

    def rest() -> None:
        nonlocal rested_at
        time.sleep((time.thread_time() - rested_at) * _REST_PER_SECOND_OF_WORK)
        rested_at = time.thread_time()

    return rest


def make_folder(path: Path) -> None:
    check_folder(path)
    path.mkdir(parents=True, exist_ok=True)


def check_folder(path: Path) -> None:
    """That backups could be written there. It changes nothing."""
    file.check_links(path)
    if path.exists() and not path.is_dir():
        raise Problem(f"Cannot use {path} for backups: it is a file.", "Move it away.")
    file.check_writable(path)


def take(database: Path, target: Path, between_steps: Step = lambda: None) -> None:
    """Copy one moment's state to `target`, which appears only once it is complete and sound.

    `between_steps` may raise, to give the copy up.
    """
    with _replacing(target) as partial:
        _copy(database, partial, between_steps, verify=True)
        checksum.append(partial, between_steps)


def copy(database: Path, target: Path) -> None:
    """Copy a database that is already checked. It gets no checksum, as it will be written to."""
    with _replacing(target) as partial:
        _copy(database, partial, lambda: None, verify=False)


@contextmanager
def opened(backup: Path, *, accept_damage: bool = False) -> Iterator[sqlite3.Connection]:
    """A backup that is ours, and is neither empty, cut short nor changed."""
    if backup.is_file() and not (accept_damage or checksum.matches(backup)):
        raise Problem(
            f"{backup} is corrupt, or not a database: "
            "it was changed, or its last bytes are missing.",
            f"{file.CHOOSE_ANOTHER} If none is sound, add --accept-damage.",
        )
    with file.opened(backup, if_corrupt=file.CHOOSE_ANOTHER) as connection:
        if not file.schema_version(connection, backup):
            raise Problem(f"{backup} is empty.", file.CHOOSE_ANOTHER)
        file.check_length(connection, backup)
        yield connection


@contextmanager
def _replacing(target: Path) -> Iterator[Path]:
    """A path to write to, which takes the target's name only if the block succeeds."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        try:
            yield partial
            partial.replace(target)
        finally:
            with suppress(OSError):
                partial.unlink()
    except OSError as error:
        raise _unwritten(target, error) from None


def _copy(database: Path, target: Path, between_steps: Step, *, verify: bool) -> None:
    with file.opened(database) as source:
        if not file.schema_version(source, database):
            raise Problem(f"{database} is empty.", "There is nothing to back up.")
        file.check_length(source, database)
        make_folder(target.parent)
        target.unlink(missing_ok=True)
        target.touch(mode=0o600)
        try:
            if verify:  # Otherwise copies of a corrupt file would in time replace all good backups.
                source.set_progress_handler(between_steps, _INSTRUCTIONS_PER_STEP)
                file.check_integrity(source)
            _vacuum_into(source, target, between_steps)
        except sqlite3.OperationalError as error:
            raise _unwritten(target, error) from None


def _vacuum_into(source: sqlite3.Connection, target: Path, between_steps: Step) -> None:
    """It copies rows and not pages, so nothing that was erased comes along.

    The copy is synced as it grows: a whole file flushed at the end would hold up the bot's commits.
    """
    with target.open("r+b") as written:
        synced = 0

        def sync_a_step() -> None:
            nonlocal synced
            if (size := os.fstat(written.fileno()).st_size) - synced >= _BYTES_PER_STEP:
                synced = size
                os.fsync(written)
                between_steps()

        source.set_progress_handler(sync_a_step, _INSTRUCTIONS_PER_GLANCE)
        source.execute("VACUUM INTO ?", [str(target.absolute())])
        os.fsync(written)


def _unwritten(target: Path, error: Exception) -> Problem:
    return Problem(
        f"Cannot write to {target.parent}: {error}.",
        "Check the folder's permissions and free space.",
    )


def latest(database: Path) -> Path | None:
    """The newest in the backups folder. A database that a restore replaced is a last resort."""
    days = _days(database)
    copies = [p for day in days.values() for p in day if p.suffix == ".db" and p.stat().st_size]
    return max(reversed(copies), key=lambda path: "replaced" not in path.name, default=None)


def check_none_left_behind(database: Path) -> None:
    """For a database that is missing or empty. Starting afresh would, in time, prune them all."""
    file.check_links(folder(database))
    if backup := latest(database):
        raise Problem(
            f"{database} is {'empty' if database.exists() else 'missing'}, but it has backups.",
            f'Put the latest back with `mawbound restore "{backup}"`.\n'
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
