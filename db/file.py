"""The database as a file: who holds it, and whether it is ours and whole."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from db.problem import Problem
from game.state.upgrades import SAVE_VERSION, NewerSave

APPLICATION_ID = int.from_bytes(b"MAWB")
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))

PRAGMAS = """
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;       -- Or macOS leaves a commit in the drive's cache.
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;  -- Or players' data goes to the system's temporary folder.
"""
"""For every connection."""

_GLANCE_SECONDS = 0.25
"""`is_claimed` holds the lock for an instant, which must not turn a starting bot away."""

_RESTORE = "Nothing was changed. Put a sound backup in its place with `mawbound restore FILE`."
CHOOSE_ANOTHER = "Nothing was changed. Choose another backup."
UPGRADE = "Nothing was changed. Upgrade Mawbound, or restore a backup from before the upgrade."
_MOVE = "Make the file and its folder writable, or point MAWBOUND_DATABASE somewhere that is."
_MAKE_ROOM = "Its disk is full, or else failing. Nothing was lost: free some space and start again."


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Hold the right to write to the file. The system frees it however the process ends."""
    check_sqlite()
    lock = FileLock(f"{path}.lock", timeout=_GLANCE_SECONDS, thread_local=False)
    try:
        check_is_no_folder(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise Problem(
            f"Another Mawbound process is already using {path}.",
            "Stop that one first, or give this one its own MAWBOUND_DATABASE.",
        ) from None
    except OSError as error:
        raise unwritable(f"the folder {path.parent}", error) from None
    try:
        yield
    finally:
        lock.release()


def is_claimed(path: Path) -> bool:
    lock = Path(f"{path}.lock")
    if not lock.exists():
        return False
    try:
        with FileLock(lock, timeout=_GLANCE_SECONDS / 10, poll_interval=_GLANCE_SECONDS / 50):
            return False
    except Timeout:
        return True


def check_is_no_folder(path: Path) -> None:
    if path.is_dir():
        raise Problem(f"{path} is a folder.", "MAWBOUND_DATABASE must name a file.")


def check_links(path: Path) -> None:
    """A link to a disk that is not there must not pass for a folder that is yet to be made."""
    for place in path, *path.parents:
        if place.is_symlink() and not place.exists():
            raise Problem(
                f"{place} is a link to {place.readlink()}, which is not there.",
                "Mount that disk again, or remove the link.",
            )


def check_writable(*paths: Path) -> None:
    """Without writing. For a path that is yet to be made, it is the nearest folder that counts."""
    for path in paths:
        nearest = next(place for place in (path, *path.parents) if place.exists())
        if not os.access(nearest, os.W_OK):
            raise Problem(f"This user cannot write to {nearest}.", _MOVE)


def check_sqlite() -> None:
    """An older one would call a sound database malformed."""
    if sqlite3.sqlite_version_info < (3, 37):
        raise Problem(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Mawbound needs 3.37 or later.",
            "Upgrade the system's SQLite, or use a Python that brings its own, such as uv's.",
        )


@contextmanager
def opened(path: Path, if_corrupt: str = _RESTORE) -> Iterator[sqlite3.Connection]:
    """A plain connection to a file that exists. SQLite's errors come out as problems."""
    check_sqlite()
    if not path.is_file():
        raise Problem(f"There is no database at {path}.", "Check the path.")
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.executescript(PRAGMAS)
            yield connection
    except sqlite3.DatabaseError as error:
        raise explained(error, path, if_corrupt) from None


def explained(error: sqlite3.DatabaseError, path: Path, if_corrupt: str = _RESTORE) -> Problem:
    if not isinstance(error, sqlite3.OperationalError):
        return Problem(f"{path} is corrupt, or not a database: {error}.", if_corrupt)
    # A full disk is often reported as a bare I/O error.
    no_room = error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR"))
    return Problem(f"Cannot use {path}: {error}.", _MAKE_ROOM if no_room else _MOVE)


def unwritable(what: str, error: OSError) -> Problem:
    remedy = _MAKE_ROOM if error.errno in (errno.ENOSPC, errno.EDQUOT) else _MOVE
    return Problem(f"Cannot write to {what}: {error.strerror}.", remedy)


def schema_version(connection: sqlite3.Connection, path: Path) -> int:
    """How many migrations the file has had, provided that this program can read it."""
    (tables,) = connection.execute("SELECT count(*) FROM sqlite_schema").fetchone()
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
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
    if (saves := save_version(connection)) > SAVE_VERSION:
        raise Problem(f"{path}: {NewerSave(saves)}", UPGRADE)
    return int(version)


def save_version(connection: sqlite3.Connection) -> int:
    """The newest that the file's documents may have. 0.1.0 kept no record of it."""
    if not columns(connection, "save_version"):
        return 1
    return int(connection.execute("SELECT version FROM save_version").fetchone()[0])


def columns(connection: sqlite3.Connection, table: str) -> set[str]:
    """Empty if the file is older than the table."""
    return {
        name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", [table])
    }


def check_length(connection: sqlite3.Connection, path: Path) -> None:
    """SQLite reads a last page that is cut short as if it ended in zeros."""
    sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    (whole,) = connection.execute(sql).fetchone()
    log = Path(f"{path.resolve()}-wal")
    if not (log.exists() and log.stat().st_size) and (short := whole - path.stat().st_size) > 0:
        raise sqlite3.DatabaseError(f"its last {short:,} bytes are missing")


def check_integrity(connection: sqlite3.Connection) -> None:
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
