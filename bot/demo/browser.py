"""The demo in a browser: simcord's preview of the player's DMs, where the notices arrive too."""

import asyncio
import os
import sys
import threading
import time
import webbrowser
from collections.abc import Awaitable, Callable
from functools import partial

import discord
import simcord
import typer

from bot.client import Mawbound
from bot.demo.skip import Skips
from bot.demo.stage import Stage
from bot.routes.work import Dig
from bot.screens.kit.screen import Button, Screen
from bot.sending.message import parts

GREETING = (
    "This is the real bot, on a local stand-in for Discord. Nothing is kept when you stop.\n\n"
    "Press **Dig** to start. For a command, type `/` below, pick one, and send it with the arrow. "
    "`/status` is home, and `/skip` lets hours pass. New messages arrive at the bottom: scroll "
    "down for them."
)
POLL_SECONDS = 0.1


async def play(stage: Stage, skips: Skips) -> None:
    user = stage.join("you").user
    await _greet(stage.bot, user.id)
    async with stage.env.preview(user.dm_channel, viewers=[user], layout="channel") as preview:
        typer.echo(
            f"The Mawbound demo is at {preview.url}\n"
            "Press Ctrl+C here to stop it.\n"
            "No browser? Play here instead: mawbound demo --terminal"
        )
        if _has_display():  # Without one, Python would start a text browser in this terminal.
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        async with asyncio.TaskGroup() as tasks:
            clock = tasks.create_task(_keep_time(stage, skips, preview))
            await preview.wait_closed()
            clock.cancel()


async def _greet(bot: Mawbound, user_id: int) -> None:
    if bot.user:
        await bot.user.edit(username="Mawbound")
    embed = discord.Embed(title="The Mawbound demo", description=GREETING)
    screen = Screen([embed], [[Button("Dig", Dig(), discord.ButtonStyle.primary)]])
    await (await bot.create_dm(discord.Object(user_id))).send(**parts(screen, user_id))


async def _keep_time(stage: Stage, skips: Skips, preview: simcord.Preview) -> None:
    """Move simcord's clock with the real one, and by what `/skip` asks."""
    moved_at, posts = time.monotonic(), stage.posts
    while True:
        await asyncio.sleep(POLL_SECONDS)
        skipped, passed = skips.take_seconds(), int(time.monotonic() - moved_at)
        if skipped or passed:
            moved_at += passed
            until = stage.env.now().timestamp() + skipped + passed
            await _between_clicks(partial(_skip_until, stage, until))
        if skipped or stage.posts > posts:  # Only then, since a refresh can drop a click.
            posts = stage.posts
            await _between_clicks(preview.refresh)


async def _skip_until(stage: Stage, until: float) -> None:
    await stage.skip(until - stage.env.now().timestamp())


async def _between_clicks(operation: Callable[[], Awaitable[None]]) -> None:
    """simcord takes one operation at a time, and refuses ours while the browser has one open."""
    while True:
        try:
            return await operation()
        except simcord.SetupError:
            await asyncio.sleep(POLL_SECONDS)


def _has_display() -> bool:
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())
