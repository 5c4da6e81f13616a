"""The database as a file: its lock, and checks that it is Mawbound's, readable and undamaged.

A failed check raises a `Problem`, which tells the bot's operator how to put it right, or else an
SQLite error, which `opened` turns into one.
"""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from db.errors import Problem
from game.state.upgrades import SAVE_VERSION, NewerSave

APPLICATION_ID = int.from_bytes(b"MAWB")  # Marks an SQLite file as belonging to this game.
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))

# Every connection starts with these.
PRAGMAS = """
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;       -- Otherwise macOS leaves a commit in the drive's cache.
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;  -- Otherwise players' data goes to the system's temporary folder.
"""

# A starting bot waits this long for the lock, because `is_locked` may hold it for an instant.
_LOCK_WAIT_SECONDS = 0.25

# Remedies, which end the text of a `Problem`.
_RESTORE = "Nothing was changed. Put a sound backup in its place with `mawbound restore FILE`."
CHOOSE_ANOTHER = "Nothing was changed. Choose another backup."
UPGRADE = "Nothing was changed. Upgrade Mawbound, or restore a backup from before the upgrade."
_FIX_PERMISSIONS = (
    "Make the file and its folder writable, or point MAWBOUND_DATABASE somewhere that is."
)
_FREE_DISK = "Its disk is full, or else failing. Nothing was lost: free some space and start again."


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Take the lock that lets one process write. The system frees it however the process ends."""
    check_sqlite()
    lock = FileLock(f"{path}.lock", timeout=_LOCK_WAIT_SECONDS, thread_local=False)
    try:
        check_is_not_a_folder(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise Problem(
            f"Another Mawbound process is already using {path}.",
            "Stop that one first, or give this one its own MAWBOUND_DATABASE.",
        ) from None
    except OSError as error:
        raise unwritable_problem(f"the folder {path.parent}", error) from None
    try:
        yield
    finally:
        lock.release()


def is_locked(path: Path) -> bool:
    lock = Path(f"{path}.lock")
    if not lock.exists():
        return False
    try:
        with FileLock(lock, timeout=_LOCK_WAIT_SECONDS / 10, poll_interval=_LOCK_WAIT_SECONDS / 50):
            return False
    except Timeout:
        return True


def check_is_not_a_folder(path: Path) -> None:
    if path.is_dir():
        raise Problem(f"{path} is a folder.", "MAWBOUND_DATABASE must name a file.")


def check_links(path: Path) -> None:
    """Raise at a broken symlink (say, to an unmounted disk), which looks like a missing folder."""
    for place in path, *path.parents:
        if place.is_symlink() and not place.exists():
            raise Problem(
                f"{place} is a link to {place.readlink()}, which is not there.",
                "Mount that disk again, or remove the link.",
            )


def check_writable(*paths: Path) -> None:
    """Check permissions without writing. For a missing path, check its nearest existing parent."""
    for path in paths:
        nearest = next(place for place in (path, *path.parents) if place.exists())
        if not os.access(nearest, os.W_OK):
            raise Problem(f"This user cannot write to {nearest}.", _FIX_PERMISSIONS)


def check_sqlite() -> None:
    """Refuse an SQLite that is too old, which would report a good database as malformed."""
    if sqlite3.sqlite_version_info < (3, 37):
        raise Problem(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Mawbound needs 3.37 or later.",
            "Upgrade the system's SQLite, or use a Python that brings its own, such as uv's.",
        )


@contextmanager
def opened(path: Path, remedy_if_corrupt: str = _RESTORE) -> Iterator[sqlite3.Connection]:
    """Connect to an existing file. SQLite's errors are raised as `Problem`s."""
    check_sqlite()
    if not path.is_file():
        raise Problem(f"There is no database at {path}.", "Check the path.")
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.row_factory = sqlite3.Row
            connection.executescript(PRAGMAS)
            yield connection
    except sqlite3.DatabaseError as error:
        raise to_problem(error, path, remedy_if_corrupt) from None


def read_value(connection: sqlite3.Connection, sql: str) -> Any:  # noqa: ANN401
    return connection.execute(sql).fetchall()[0][0]


def to_problem(
    error: sqlite3.DatabaseError, path: Path, remedy_if_corrupt: str = _RESTORE
) -> Problem:
    if not isinstance(error, sqlite3.OperationalError):
        return Problem(f"{path} is corrupt, or not a database: {error}.", remedy_if_corrupt)
    # A full disk is often reported as a bare I/O error.
    is_disk_full = error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR"))
    return Problem(f"Cannot use {path}: {error}.", _FREE_DISK if is_disk_full else _FIX_PERMISSIONS)


def unwritable_problem(what: str, error: OSError) -> Problem:
    remedy = _FREE_DISK if error.errno in (errno.ENOSPC, errno.EDQUOT) else _FIX_PERMISSIONS
    return Problem(f"Cannot write to {what}: {error.strerror}.", remedy)


def schema_version(connection: sqlite3.Connection, path: Path) -> int:
    """Return how many migrations the file has had. Raise if it is not ours, or is too new."""
    tables = read_value(connection, "SELECT count(*) FROM sqlite_schema")
    owner = read_value(connection, "PRAGMA application_id")
    version = read_value(connection, "PRAGMA user_version")
    if tables and owner != APPLICATION_ID:
        raise Problem(
            f"{path} is another program's database.",
            "Nothing was changed. Give Mawbound a file of its own.",
        )
    if version > len(MIGRATIONS):
        raise Problem(
            f"{path} was written by a newer version of Mawbound "
            f"(schema {version}, and this version reads up to {len(MIGRATIONS)}).",
            UPGRADE,
        )
    if (save_format := save_version(connection)) > SAVE_VERSION:
        raise Problem(f"{path}: {NewerSave(save_format)}", UPGRADE)
    return int(version)


def save_version(connection: sqlite3.Connection) -> int:
    """Return the newest format that this file's saves may have. Release 0.1.0 recorded none."""
    if not columns(connection, "save_version"):
        return 1
    return int(read_value(connection, "SELECT version FROM save_version"))


def columns(connection: sqlite3.Connection, table: str) -> set[str]:
    """Return the names of a table's columns, or an empty set if the file has no such table."""
    return {row["name"] for row in connection.execute(f"PRAGMA table_info({table})")}


def check_length(connection: sqlite3.Connection, path: Path) -> None:
    """Refuse a truncated file. SQLite would read its last page as if it ended in zeros."""
    sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    missing_bytes = read_value(connection, sql) - path.stat().st_size
    wal = Path(f"{path.resolve()}-wal")
    has_pages_in_wal = wal.exists() and wal.stat().st_size
    if missing_bytes > 0 and not has_pages_in_wal:
        raise sqlite3.DatabaseError(f"its last {missing_bytes:,} bytes are missing")


def check_integrity(connection: sqlite3.Connection) -> None:
    verdict = read_value(connection, "PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
