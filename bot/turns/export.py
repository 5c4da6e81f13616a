"""Builds the JSON file that `/data export` sends: one player's data, less the game's secrets."""

import json
from typing import Any

from bot.clock import SECOND_MS
from bot.turns.notice_kinds import NOTICE_KINDS
from bot.turns.turns import Turns
from db import erasures, players
from db.database import Database
from game.lifecycle.export import export


async def export_file(turns: Turns, db: Database, user_id: int) -> bytes | None:
    """Return the file, or None if nothing is stored. Exporting changes nothing."""
    turn, records = await turns.peek(user_id), await players.rows_for_export(db, user_id)
    erased_at = await erasures.last_erased_at(db, user_id)
    records["erasures"] = [] if erased_at is None else [{"at": erased_at // SECOND_MS}]
    if turn is None:  # They have no game, but a ban or the record of an erasure may remain.
        non_empty = {name: rows for name, rows in records.items() if rows}
        required = {"user_id": user_id, "hidden_in": [], "blocked_in": []}  # Even if empty.
        return _to_json(required | non_empty) if non_empty else None
    turn.game.save.summary = turn.summary  # `peek` took the away summary out of this copy.
    forecast = turn.game.save.forecast
    death_at = None if forecast.death_at is None else turn.unix(forecast.death_at)
    document: dict[str, Any] = {
        **export(turn.game),
        "forecast": {"death_at": death_at, "cause": forecast.cause},
        "user_id": user_id,
        **records,
    }
    dm_settings = {f"{key}_dm": kind.is_wanted(turn.game) for key, kind in NOTICE_KINDS.items()}
    document["profile"]["settings"] |= dm_settings
    return _to_json(document)


def _to_json(document: object) -> bytes:
    return json.dumps(document, indent=1, ensure_ascii=False).encode()
