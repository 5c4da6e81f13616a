"""Where a new run's chance comes from. The game itself has no randomness of its own."""

import secrets
from uuid import uuid4

from game.state.save import RunSeeds


def new_seeds(unix_time: int, pace: int) -> RunSeeds:
    return RunSeeds(
        terrain=secrets.randbits(30),
        luck=secrets.randbits(62),
        uuid=str(uuid4()),
        timestamp=unix_time,
        pace=pace,
    )
