"""Changing stored saves behind the bot's back."""

import sqlite3
from contextlib import closing

from db.compression import pack, unpack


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
