"""Totals over the whole database, and the stored games, for `mawbound doctor` to check."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from db import file
from db.runs import RunState


class Totals(NamedTuple):
    players: int
    living_runs: int  # Games whose character is alive, even if paused.
    outbox_depth: int  # Direct messages that are waiting to be sent.
    set_aside: int  # Damaged saves whose original bytes were kept.
    last_tick_at: int | None  # When the daily job last finished, in milliseconds since 1970.


def count_totals(connection: sqlite3.Connection) -> Totals:
    sql = f"""
        SELECT count(*) AS players,
            count(*) FILTER (WHERE state != '{RunState.FALLEN}') AS living_runs,
            (SELECT count(*) FROM notices WHERE send_at IS NOT NULL) AS outbox_depth,
            (SELECT count(*) FROM set_aside) AS set_aside,
            (SELECT max(finished_at) FROM ticks) AS last_tick_at
        FROM runs
    """
    return Totals(**connection.execute(sql).fetchone())


def holds(connection: sqlite3.Connection) -> dict[int, bytes]:
    """Return each server's stored Hold (its shared fortress), by the server's id."""
    if not file.columns(connection, "holds"):
        return {}
    rows = connection.execute("SELECT guild_id, hold FROM holds")
    return {row["guild_id"]: row["hold"] for row in rows}


def documents(connection: sqlite3.Connection) -> Iterator[sqlite3.Row]:
    """Return each player's `user_id`, compressed `save` and `profile`."""
    return connection.execute("""
        SELECT user_id, save, coalesce(profile, x'') AS profile
        FROM runs LEFT JOIN players USING (user_id)
    """)
