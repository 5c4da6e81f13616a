"""All that is stored about one player, as the file that `/data export` sends."""

import json

from bot.turns.turns import Turns
from db import players
from db.database import Database
from game.lifecycle.manager import GameManager


async def export_file(turns: Turns, db: Database, user_id: int) -> bytes | None:
    """None for someone who has never played. It starts no run and marks nothing as seen."""
    turn = await turns.peek(user_id)
    if turn is None:
        return None
    turn.game.save.summary = turn.summary
    forecast = turn.game.save.forecast
    death_at = None if forecast.death_at is None else turn.unix(forecast.death_at)
    document = {
        **GameManager(turn.game).export(),
        "forecast": {"death_at": death_at, "cause": forecast.cause},
        "user_id": user_id,
        **await players.records(db, user_id),
    }
    return json.dumps(document, indent=1, ensure_ascii=False).encode()
