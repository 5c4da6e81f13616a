"""Takes what was deleted off the disk. Only the writer's connection may do this."""

import sqlite3

REBUILT_UP_TO_BYTES = 64 << 20
"""Rebuilding holds up every write, for about a third of a second at this size."""


def scrub(connection: sqlite3.Connection) -> bool:
    """False if a reader or the disk stood in the way.

    `secure_delete` zeroes a row where it lies, but not the scraps that it left as pages were split.
    """
    size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    try:
        if not _empty_log(connection):
            return False
        if connection.execute(size).fetchall()[0][0] <= REBUILT_UP_TO_BYTES:
            connection.execute("VACUUM")
        return _empty_log(connection)
    except sqlite3.DatabaseError:
        return False


def _empty_log(connection: sqlite3.Connection) -> bool:
    (patience_ms,) = connection.execute("PRAGMA busy_timeout").fetchone()
    connection.execute("PRAGMA busy_timeout = 20")
    try:
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        connection.execute(f"PRAGMA busy_timeout = {patience_ms}")
