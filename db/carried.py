"""Rows that a restore must keep, when its backup is too old to have their table.

A restored backup is not migrated, so that the version which wrote it can still open it. Such rows
wait in a table named `carried_` plus the real table's name, which that version ignores. At the next
upgrade a migration moves them to the real table. `columns` below is a comma-separated list.
"""

import sqlite3
from collections.abc import Collection
from typing import Any

from db import file


def read(connection: sqlite3.Connection, table: str, columns: str) -> list[sqlite3.Row]:
    """Return the rows of the table and of its `carried_` table. Either table may be missing."""
    names = [name for name in (table, f"carried_{table}") if file.columns(connection, name)]
    return [row for name in names for row in connection.execute(f"SELECT {columns} FROM {name}")]


def add(backup: sqlite3.Connection, table: str, columns: str, rows: Collection[Any]) -> None:
    """Insert the rows into the table if the backup has it, or else into its `carried_` table."""
    if rows and not file.columns(backup, table):
        table = f"carried_{table}"
        backup.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns}, UNIQUE ({columns}))")
    for row in rows:
        placeholders = ", ".join("?" * len(row))
        backup.execute(f"INSERT OR IGNORE INTO {table} ({columns}) VALUES ({placeholders})", row)
