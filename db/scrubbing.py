"""Takes erased data off the disk. Only the writer's connection may do this.

`secure_delete` zeroes a deleted row, and emptying the write-ahead log removes its earlier versions.
SQLite can still hold stray copies in the unused parts of other pages, most often of a user's id.
Only VACUUM removes those, and it stops every write meanwhile, so it is run only on a small file.
A backup never has them, whatever the size.
"""

import sqlite3

VACUUM_UP_TO_BYTES = 64 << 20
"""About a third of a second's work."""

_BYTES_IN_USE = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""


def scrub(connection: sqlite3.Connection) -> bool:
    """False if a reader or the disk stood in the way, and it must be tried again."""
    try:
        if not _empty_log(connection):
            return False
        is_small = connection.execute(_BYTES_IN_USE).fetchall()[0][0] <= VACUUM_UP_TO_BYTES
        if is_small and connection.execute("SELECT 1 FROM rebuild_owed").fetchall():
            connection.execute("VACUUM")
            with connection:
                connection.execute("DELETE FROM rebuild_owed")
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
