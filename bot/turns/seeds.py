"""Draws the random seeds of a new run (a playthrough). The game itself is deterministic."""

import secrets
from uuid import uuid4

from game.state.save import NewRunInputs


def new_seeds(unix_time: int, pace: int) -> NewRunInputs:
    return NewRunInputs(
        terrain=secrets.randbits(30),  # Lays out the map.
        luck=secrets.randbits(62),  # Decides every other random draw.
        uuid=str(uuid4()),
        timestamp=unix_time,
        pace=pace,  # Game seconds per real second.
    )
