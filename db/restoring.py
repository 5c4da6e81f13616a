"""`mawbound restore`: replaces the database with a backup, and keeps the replaced file.

Some things must not go back in time, so they are first applied to a copy of the backup: erasures of
players' data, choices of privacy, and the record of what the bot has already done in Discord.
"""

import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple, TypeVar

from db import already_sent, backups, compression, erasures, file, privacy_choices
from db.errors import Problem

T = TypeVar("T")

_REPLACED = "replaced"  # Ends the file name of a database that a restore has replaced.
# SQLite's own check does not look inside a value, and not every backup has a checksum.
_COUNT_DAMAGED = """
    SELECT count(*) FROM (
        SELECT save AS document FROM runs
        UNION ALL SELECT profile FROM players
        UNION ALL SELECT snapshot FROM notices
        UNION ALL SELECT CAST(news AS BLOB) FROM unread
        {holds_sql}
    ) WHERE is_damaged(coalesce(document, x''))
"""


class Restored(NamedTuple):
    replaced: Path | None  # Where the database that was replaced is now kept.
    kept_privacy: bool  # False if that database was unreadable, so its choices of privacy are lost.


def restore(
    database: Path, backup: Path, now: datetime, daily_tick: time, *, accept_damage: bool = False
) -> Restored:
    """Restore the backup without migrating it, so that an earlier version can still open it.

    `daily_tick` is the UTC time of the daily job, which queues each server's chronicle (news post).
    """
    _check(backup, accept_damage=accept_damage)
    with file.locked(database):
        incoming = database.with_name(f"{database.name}.incoming")
        backups.copy(backup, incoming)
        try:
            earlier_files = _replaced_since(database, backup)
            earlier_choices = [_read(path, privacy_choices.read) for path in earlier_files]
            replaced = _keep_present(database, now)
            present_choices = _read(database, privacy_choices.read)
            with file.opened(incoming) as connection:
                connection.executescript("PRAGMA foreign_keys = ON; BEGIN")
                already_sent.skip_chronicles(connection, now, daily_tick)
                erasures.apply(_merge_erasures(database, backup), connection)
                for choices in filter(None, [*earlier_choices, present_choices]):
                    privacy_choices.apply(choices, connection)
                if sent := _read(database, already_sent.read):
                    already_sent.apply(sent, connection)
                connection.execute("COMMIT")
            backups.copy(incoming, incoming)  # Rewrites the file, so no erased data remains.
            # Delete the main file first: without its WAL it would look complete, but be stale.
            for suffix in ("", "-wal", "-shm"):
                Path(f"{database}{suffix}").unlink(missing_ok=True)
            incoming.replace(database)
        finally:
            incoming.unlink(missing_ok=True)
    return Restored(replaced, kept_privacy=present_choices is not None)


def _check(backup: Path, *, accept_damage: bool) -> None:
    with backups.opened(backup, accept_damage=accept_damage) as connection:
        file.check_integrity(connection)
        has_holds = file.columns(connection, "holds")  # Old backups lack servers' fortresses.
        holds_sql = "UNION ALL SELECT hold FROM holds" if has_holds else ""
        connection.create_function("is_damaged", 1, compression.is_damaged)
        damaged = file.read_value(connection, _COUNT_DAMAGED.format(holds_sql=holds_sql))
        if damaged and not accept_damage:
            raise Problem(
                f"{backup} is corrupt: {damaged} of its saves and profiles are damaged.",
                f"{file.CHOOSE_ANOTHER} If none is sound, add --accept-damage: those players lose "
                "only the damaged parts.",
            )


def _read(database: Path, read: Callable[[sqlite3.Connection], T]) -> T | None:
    """Return what `read` gets from the database, or None if the file is missing or corrupt."""
    with suppress(Problem), file.opened(database) as connection:
        return read(connection)
    return None


def _merge_erasures(database: Path, backup: Path) -> erasures.Erasures:
    """Return the list of erasures, after adding the database's and those beside the backup."""
    for found in _read(database, erasures.read_database), erasures.read_list(backup.parent):
        erasures.add_to_list(database, found or {})
    return erasures.read_list(backups.folder(database))


def _replaced_since(database: Path, backup: Path) -> list[Path]:
    """Return the databases that earlier restores have replaced since the backup was taken.

    They may have the only record of the privacy choices of players whom an older backup lacked.
    A file with a WAL beside it is skipped: it is evidence of damage, which opening would change.
    """
    return [
        path
        for path in backups.folder(database).glob(f"*-{_REPLACED}.db")
        if path.stat().st_mtime > backup.stat().st_mtime and not Path(f"{path}-wal").exists()
    ]


def _keep_present(database: Path, now: datetime) -> Path | None:
    """Back up the present database. If it is too damaged for that, keep a plain copy of its bytes.

    The bytes are copied first, since opening a damaged database can change it or delete its WAL.
    """
    while (kept := backups.path_for(database, now, _REPLACED)).exists():
        now += timedelta(seconds=1)
    _copy_bytes(database, kept)
    with suppress(Problem):
        backups.take(database, kept)
        Path(f"{kept}-wal").unlink(missing_ok=True)
    return kept if kept.exists() else None


def _copy_bytes(database: Path, kept: Path) -> None:
    backups.make_folder(kept.parent)
    parts = {Path(f"{database}{suffix}"): Path(f"{kept}{suffix}") for suffix in ("", "-wal")}
    try:
        for part, copy in parts.items():
            if part.exists():
                copy.touch(mode=0o600)
                shutil.copyfile(part, copy)
                with copy.open("r+b") as written:
                    os.fsync(written)
    except OSError as error:
        for copy in parts.values():
            copy.unlink(missing_ok=True)
        raise Problem(
            f"Cannot keep the present database as {kept}: {error.strerror}.",
            "Nothing was changed. Check the folder's permissions and free space.",
        ) from None
