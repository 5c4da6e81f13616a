"""Putting a backup in the database's place."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple, TypeVar

from db import already_sent, backups, compression, file, forgotten, privacy_choices
from db.problem import Problem

T = TypeVar("T")

_REPLACED = "replaced"
# SQLite's own check does not look inside a value, and not every backup has a checksum.
_DAMAGED = """
    SELECT count(*) FROM (
        SELECT save AS document FROM runs
        UNION ALL SELECT profile FROM players
        UNION ALL SELECT snapshot FROM notices
        UNION ALL SELECT CAST(news AS BLOB) FROM unread
        {holds}
    ) WHERE is_damaged(coalesce(document, x''))
"""


class Restored(NamedTuple):
    replaced: Path | None
    """Where the database that was replaced is kept."""
    kept_privacy: bool
    """False if that database could not be read, so that its choices of privacy are lost."""


def restore(
    database: Path, backup: Path, now: datetime, daily_tick: time, *, accept_damage: bool = False
) -> Restored:
    """The backup keeps its schema, so this is also the way back to an earlier version."""
    _check(backup, accept_damage=accept_damage)
    with file.claimed(database):
        incoming = database.with_name(f"{database.name}.incoming")
        backups.copy(backup, incoming)
        try:
            earlier = [_read(p, privacy_choices.read) for p in _replaced_since(database, backup)]
            replaced = _keep(database, now)
            choices = _read(database, privacy_choices.read)
            with _transaction(incoming) as older:
                already_sent.skip_chronicles(older, now, daily_tick)
                forgotten.apply(_erasures(database, backup), older)
                for made in filter(None, [*earlier, choices]):
                    privacy_choices.apply(made, older)
                if sent := _read(database, already_sent.read):
                    already_sent.apply(sent, older)
            backups.copy(incoming, incoming)  # Leaves no trace of those who were erased.
            # The file goes first: left without its log, it would pass for whole.
            for suffix in ("", "-wal", "-shm"):
                Path(f"{database}{suffix}").unlink(missing_ok=True)
            incoming.replace(database)
        finally:
            incoming.unlink(missing_ok=True)
    return Restored(replaced, kept_privacy=choices is not None)


def _check(backup: Path, *, accept_damage: bool) -> None:
    with backups.opened(backup, accept_damage=accept_damage) as connection:
        file.check_integrity(connection)
        holds = "UNION ALL SELECT hold FROM holds" if file.columns(connection, "holds") else ""
        connection.create_function("is_damaged", 1, compression.is_damaged)
        (damaged,) = connection.execute(_DAMAGED.format(holds=holds)).fetchone()
        if damaged and not accept_damage:
            raise Problem(
                f"{backup} is corrupt: {damaged} of its saves and profiles are damaged.",
                f"{file.CHOOSE_ANOTHER} If none is sound, add --accept-damage: those players lose "
                "only the damaged parts.",
            )


def _read(database: Path, read: Callable[[sqlite3.Connection], T]) -> T | None:
    """None if the database is missing or corrupt."""
    try:
        with file.opened(database) as present:
            return read(present)
    except Problem:
        return None


@contextmanager
def _transaction(incoming: Path) -> Iterator[sqlite3.Connection]:
    with file.opened(incoming) as connection:
        connection.executescript("PRAGMA foreign_keys = ON; BEGIN")
        yield connection
        connection.execute("COMMIT")


def _erasures(database: Path, backup: Path) -> forgotten.Erasures:
    """A backup from another machine may have that machine's list of erasures beside it."""
    for erasures in _read(database, forgotten.in_table), forgotten.in_list(backup.parent):
        forgotten.add_to_list(database, erasures or {})
    return forgotten.in_list(backups.folder(database))


def _replaced_since(database: Path, backup: Path) -> list[Path]:
    """After a restore of too old a backup, only these have the choices of the players it lacked.

    One that has a log beside it was kept as evidence of damage, and opening it would change it.
    """
    return [
        path
        for path in backups.folder(database).glob(f"*-{_REPLACED}.db")
        if path.stat().st_mtime > backup.stat().st_mtime and not Path(f"{path}-wal").exists()
    ]


def _keep(database: Path, now: datetime) -> Path | None:
    """As an ordinary backup if it is sound, with a checksum and no trace of erased players.

    The bytes are copied first, since opening a damaged database can change it or delete its log.
    """
    while (kept := backups.named(database, now, _REPLACED)).exists():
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
