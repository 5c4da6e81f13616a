"""All that is stored about one player, as the file that `/data export` sends."""

import json
from typing import TYPE_CHECKING

from db import players
from game.lifecycle.manager import GameManager

if TYPE_CHECKING:
    from bot.client import Mawbound


async def export_file(bot: "Mawbound", user_id: int) -> bytes | None:
    """None for someone who has never played. It starts no run and marks nothing as seen."""
    turn = await bot.turns.peek(user_id)
    if turn is None:
        return None
    turn.game.save.summary = turn.summary
    forecast = turn.game.save.forecast
    death_at = None if forecast.death_at is None else turn.unix(forecast.death_at)
    document = {
        **GameManager(turn.game).export(),
        "forecast": {"death_at": death_at, "cause": forecast.cause},
        "user_id": user_id,
        **await players.records(bot.db, user_id),
    }
    return json.dumps(document, indent=1, ensure_ascii=False).encode()
