"""Takes what was deleted off the disk. Only the writer's connection may do this.

`secure_delete` zeroes a row where it lies. It leaves the copies that the row shed as pages were
rebalanced, and an id that still serves as a signpost in the pages above. Only a rebuild ends both.
"""

import sqlite3

REBUILT_UP_TO_BYTES = 64 << 20
"""Rebuilding holds up every write, for about a third of a second at this size."""


def scrub(connection: sqlite3.Connection) -> bool:
    """False if a reader or the disk stood in the way. A large file is left to the daily tick."""
    size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    try:
        if not _empty_log(connection):
            return False
        if connection.execute(size).fetchall()[0][0] <= REBUILT_UP_TO_BYTES:
            rebuild(connection)
        return _empty_log(connection)
    except sqlite3.DatabaseError:
        return False


def rebuild(connection: sqlite3.Connection) -> bool:
    """If anything has been erased since the last time. The old pages go with the log."""
    if not connection.execute("SELECT 1 FROM rebuild_owed").fetchall():
        return False
    connection.execute("VACUUM")
    with connection:
        connection.execute("DELETE FROM rebuild_owed")
    return True


def _empty_log(connection: sqlite3.Connection) -> bool:
    (patience_ms,) = connection.execute("PRAGMA busy_timeout").fetchone()
    connection.execute("PRAGMA busy_timeout = 20")
    try:
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        connection.execute(f"PRAGMA busy_timeout = {patience_ms}")
