"""Trial: when 1,000 players die in one second, each gets one DM and commands are still answered."""

import asyncio
import sys
import time
from bisect import bisect_left
from pathlib import Path

from typer import echo

from bot.turns.seeds import new_seeds
from db.database import open_database
from game.content import load_content
from game.core import Game
from game.lifecycle import new_run
from game.lifecycle.callings import choose_calling
from game.lifecycle.manager import GameManager
from game.state.profile import Profile
from loopback import Loopback
from loopback.clock import created_at
from loopback.load import Load
from tests.support.process import launch
from tests.support.storage import store_game_statements

DEATHS = 1_000
SECONDS_LEFT = 10
MAX_REQUESTS_PER_SECOND = 50  # Discord's global rate limit
REQUESTS_PER_FIRST_DM = 2  # one to open the DM channel, and one to send


def game_near_death(seconds_left: int) -> Game:
    manager = GameManager(new_run.make_game(Profile(), load_content(), new_seeds(0, pace=1)))
    manager.act(lambda game: choose_calling(game, "miner"))
    save = manager.game.save
    assert save.forecast.death_at is not None
    manager.catch_up(save.forecast.death_at - save.clock.seconds - seconds_left)
    return manager.game


async def run(folder: Path) -> None:
    async with Loopback() as discord:
        guild = discord.guild("village")
        fallen = [discord.user(f"fallen{number}", guild) for number in range(DEATHS)]
        living = [discord.user(f"living{number}", guild) for number in range(200)]
        game, now = game_near_death(SECONDS_LEFT), time.time()
        game.profile.settings.dms["warning"] = False
        async with open_database(folder / "mawbound.db") as db:
            await asyncio.gather(
                *(db.write(*store_game_statements(u.id, game, int(now * 1000))) for u in fallen)
            )
        bot = await launch(discord, folder)
        load = Load(discord, bot, living, lambda player: player.command("status"))
        commands = await load.open_loop(rate=20, seconds=60)
        await discord.until(lambda: all(player.dms for player in fallen), 120)

    sent = sorted(created_at(dm.id) - now - SECONDS_LEFT for user in fallen for dm in user.dms)
    busiest = max(bisect_left(sent, at + 1) - index for index, at in enumerate(sent))
    requests = busiest * REQUESTS_PER_FIRST_DM
    echo(f"{len(sent):,} DMs, from {sent[0]:.1f} s to {sent[-1]:.1f} s after the deaths.")
    echo(f"At most {requests} requests in a second.")
    echo(f"Commands: p99 {commands.p99_ms:.0f} ms, {commands.unanswered} unanswered.")
    sys.exit(len(sent) != DEATHS or requests > MAX_REQUESTS_PER_SECOND or commands.unanswered > 0)
