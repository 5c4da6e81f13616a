"""Sets up the database directly: stores a prepared game, edits saves, or simulates a full disk."""

import sqlite3
from contextlib import closing

from bot.turns.open_run import OpenRun
from db.compression import pack, unpack
from db.runs import StoredPlayer
from game.lifecycle.manager import GameManager


def store_game_statements(user_id, game, now, *, may_warn=True):
    """Return the SQL statements that store `game` as the first run of a player, as of `now`."""
    stored = StoredPlayer.new(user_id, now)
    stored.run.fell_at, stored.run.may_warn = now if game.run.is_dead else None, may_warn
    game.refresh_modifiers()
    manager = GameManager(game)
    manager.renew_forecast()
    return OpenRun(stored, manager, now).statements()


def edit_saves(database, expression, where="true"):
    """Replace saves with an SQL expression, in which `json` is the present save's text."""
    with closing(sqlite3.connect(database)) as db, db:
        db.create_function("unpack", 1, unpack)
        db.create_function("pack", 1, pack)
        db.execute(f"""
            UPDATE runs SET save = (
                SELECT pack(CAST({expression} AS BLOB))
                FROM (SELECT CAST(unpack(save) AS TEXT) AS json)
            ) WHERE {where}
        """)


async def limit_pages(db, pages):
    """Simulate a full disk. A limit below the file's present size stops it from growing."""
    await db.write((f"PRAGMA max_page_count = {pages}", ()))
