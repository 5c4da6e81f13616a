"""The whole database at a glance, for `mawbound doctor`."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from db import file
from db.runs import RunState


class Census(NamedTuple):
    players: int
    living_runs: int
    outbox_depth: int
    set_aside: int
    last_tick_at: int | None


def take(connection: sqlite3.Connection) -> Census:
    sql = f"""
        SELECT count(*), count(*) FILTER (WHERE state != '{RunState.FALLEN}'),
            (SELECT count(*) FROM notices WHERE send_at IS NOT NULL),
            (SELECT count(*) FROM set_aside),
            (SELECT max(finished_at) FROM ticks)
        FROM runs
    """
    return Census(*connection.execute(sql).fetchone())


def holds(connection: sqlite3.Connection) -> dict[int, bytes]:
    """Return each server's stored Hold, by the server's id."""
    if not file.columns(connection, "holds"):
        return {}
    return dict(connection.execute("SELECT guild_id, hold FROM holds"))


def documents(connection: sqlite3.Connection) -> Iterator[sqlite3.Row]:
    """Return each player's `user_id`, compressed `save` and `profile`."""
    cursor = connection.cursor()
    cursor.row_factory = sqlite3.Row
    return cursor.execute("""
        SELECT user_id, save, coalesce(profile, x'') AS profile
        FROM runs LEFT JOIN players USING (user_id)
    """)
