"""`mawbound demo`: the real bot on a database of its own, which goes when the demo ends."""

import asyncio
import io
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import discord

from bot.demo import browser
from bot.demo.seat import Seat
from bot.demo.skip import Skips
from bot.demo.stage import Stage
from bot.demo.terminal import Terminal
from bot.demo.village import Village
from bot.settings import Settings


def run(settings: Settings, *, terminal: bool) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    for stream, encoding in (sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding=encoding, errors="replace")
    # asyncio's own handler only cancels the task, which a prompt waiting for a line never sees.
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, _interrupt)
    with (
        tempfile.TemporaryDirectory(prefix="mawbound-demo-") as folder,
        suppress(KeyboardInterrupt),
    ):
        scratch = settings.model_copy(update={"database": Path(folder, "demo.db"), "token": None})
        asyncio.run(_play(scratch, terminal=terminal))


async def _play(settings: Settings, *, terminal: bool) -> None:
    skips = Skips()
    async with Stage(settings, [skips.command]) as stage:
        with stage.env.time_context():
            if not terminal:
                await stage.bot.icons.upload()
            village = Village(stage)
            await village.settle()
            seat = Seat(stage, skips, village)
            await (Terminal(seat).play() if terminal else browser.play(seat))


def _interrupt(*_: object) -> None:
    raise KeyboardInterrupt
