"""Starts what a benchmark needs: a simulated Discord, the bot on its own core, a baseline bot."""

import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import loopback
from benchmarks.population import Population
from bot.art.icons import icons
from game.content import load_content
from loopback import BotProcess, Loopback
from loopback.emojis import Emoji
from loopback.load import Load, Result, pinned
from tests.support.process import launch

PLAYERS = 1000
IN_FLIGHT = 64
BASELINES = Path(loopback.__file__).with_name("baselines")


@asynccontextmanager
async def empty_world() -> AsyncIterator[Population]:
    with tempfile.TemporaryDirectory(prefix="mawbound-bench-") as folder:
        async with Loopback(strict=False) as discord:
            yield Population(discord, Path(folder))


@asynccontextmanager
async def world_with_icons() -> AsyncIterator[Population]:
    """Start with the emojis already uploaded, so that their upload is not timed."""
    async with empty_world() as world:
        for icon in icons(load_content()).values():
            emoji = Emoji(world.discord.clock.snowflake(), icon.name)
            world.discord.emojis[emoji.id] = emoji
        yield world


@asynccontextmanager
async def running(world: Population, **settings: object) -> AsyncIterator[BotProcess]:
    """Run `mawbound run` on the world's database. An error in its log fails the benchmark."""
    bot = await launch(
        world.discord, world.folder, daily_tick=f"{world.last_tick:%H:%M}", **settings
    )
    try:
        with pinned(bot):
            yield bot
    finally:
        await bot.stop()
        if "ERROR" in bot.log:
            raise RuntimeError(f"The bot logged an error:\n{bot.log[-4000:]}")


async def baseline(name: str, count: int) -> Result:
    async with empty_world() as world:
        discord = world.discord
        guild = discord.guild("village")
        players = [discord.user(f"player{number}", guild) for number in range(PLAYERS)]
        argv = [sys.executable, str(BASELINES / f"{name}.py")]
        bot = await discord.launch(argv, env={"DATA_DIR": str(world.folder)})
        with pinned(bot):
            load = Load(discord, bot, players, lambda player: player.command("status"))
            await load.closed_loop(concurrency=4, count=PLAYERS)  # Creates the saves.
            return await load.closed_loop(concurrency=IN_FLIGHT, count=count)


def tick_is_done(bot: BotProcess) -> bool:
    return "The daily tick of" in bot.log
