"""All that is stored about one player, as the file that `/data export` sends."""

import json
from typing import Any

from bot.clock import SECOND_MS
from bot.turns.alarms import KINDS
from bot.turns.turns import Turns
from db import forgotten, players
from db.database import Database
from game.lifecycle.manager import GameManager


async def export_file(turns: Turns, db: Database, user_id: int) -> bytes | None:
    """None if nothing is stored. It starts no run and marks nothing as seen."""
    turn, records = await turns.peek(user_id), await players.records(db, user_id)
    erased_at = await forgotten.at(db, user_id)
    records["erasures"] = [] if erased_at is None else [{"at": erased_at // SECOND_MS}]
    if turn is None:
        kept = {name: rows for name, rows in records.items() if rows}
        always = {"user_id": user_id, "hidden_in": [], "blocked_in": []}
        return _file(always | kept) if kept else None
    turn.game.save.summary = turn.summary
    forecast = turn.game.save.forecast
    death_at = None if forecast.death_at is None else turn.unix(forecast.death_at)
    document: dict[str, Any] = {
        **GameManager(turn.game).export(),
        "forecast": {"death_at": death_at, "cause": forecast.cause},
        "user_id": user_id,
        **records,
    }
    wanted = {f"{key}_dm": kind.is_wanted(turn.game) for key, kind in KINDS.items()}
    document["profile"]["settings"] |= wanted
    return _file(document)


def _file(document: object) -> bytes:
    return json.dumps(document, indent=1, ensure_ascii=False).encode()
