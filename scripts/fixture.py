"""Write a database with a new, a late and a dead run, which every later version must open whole.

    python -m scripts.fixture tests/fixtures/NAME.sqlite

Add one when a release changes the schema or the save. Never replace one from a released version.
"""

import asyncio
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.settings import Settings
from db import backups
from game.core import Game
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.systems.digger import gathering
from game.systems.mine import digging
from game.systems.siege import walls
from game.systems.works import building, crafts
from game.units import DAY
from tests.support.probe import ProbedWorld, plain

LATE_DAYS = 70


def prosper(game: Game) -> None:
    """Play on with all that a digger could want, to leave no section of the save empty."""
    manager, content = GameManager(game), game.content
    moves = [
        partial(digging.dig, shifts=2),
        partial(gathering.gather, shifts=1),
        *(partial(building.build, name=key) for key in content.buildings),
        *(partial(crafts.craft, name=key) for key in content.recipes),
        walls.raise_wall,
    ]
    for _ in range(LATE_DAYS):
        if game.run.is_dead:
            manager.apply(continue_as_relative)
        game.save.inventory = dict.fromkeys(content.materials, 500)
        game.save.picks = dict.fromkeys(game.save.picks.keys() | {list(content.picks)[-1]}, 500)
        for move in moves:
            with suppress(Refusal):
                manager.apply(move)
        manager.catch_up(DAY)


async def main(target: Path, folder: Path) -> None:
    settings = Settings.model_construct(database=folder / "mawbound.db")
    async with ProbedWorld(settings) as world:
        new, late, dead = (world.player(name) for name in ("new", "late", "dead"))
        await world.bot.servers.set_chronicle(world.guild.id, world.channel.id, plain("A test."))
        dead.close_dms()
        for player in late, dead:
            await world.begin(player, hours_to_live=13)
        await world.skip_days(1)
        await late.edit(continue_as_relative)
        await late.edit(prosper)
        await world.turn(new, digging.dig)
        await world.bot.heartbeat.beat()
    backups.take(settings.database, target)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(sys.argv[1]), Path(scratch)))
