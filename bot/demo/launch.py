"""`mawbound demo`: runs the real bot on a temporary database, in a browser or a terminal."""

import asyncio
import io
import os
import signal
import sys
import tempfile
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import discord
import typer

from bot.demo.page.chat import Chat
from bot.demo.page.server import serving
from bot.demo.player import DemoPlayer, SkipCommand
from bot.demo.sandbox import Sandbox
from bot.demo.terminal import Terminal
from bot.demo.village import Village
from bot.settings import Settings


def run(settings: Settings, *, terminal: bool) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # Pipes carry UTF-8 whatever the locale, and piped input may start with a byte order mark.
    for stream, encoding in (sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding=encoding, errors="replace")
    # asyncio's own handler only cancels the task, which a prompt waiting for a line never sees.
    for stop_signal in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop_signal, _interrupt)
    with (
        tempfile.TemporaryDirectory(prefix="mawbound-demo-") as folder,
        suppress(KeyboardInterrupt),
    ):
        settings = settings.model_copy(update={"database": Path(folder, "demo.db"), "token": None})
        asyncio.run(_play(settings, terminal=terminal))


async def _play(settings: Settings, *, terminal: bool) -> None:
    skip_command = SkipCommand()
    async with Sandbox(settings, [skip_command.command]) as sandbox:
        with sandbox.env.time_context():
            if not terminal:
                await sandbox.bot.icons.sync()
            village = Village(sandbox)  # Scripted members, who play before the visitor arrives.
            await village.play_prologue()
            player = DemoPlayer(sandbox, skip_command, village)
            await (Terminal(player).play() if terminal else _play_in_browser(player))


async def _play_in_browser(player: DemoPlayer) -> None:
    async with serving(Chat(player)) as address:
        typer.echo(
            f"The Mawbound demo is at {address}\n"
            "Press Ctrl+C here to stop it.\n"
            "No browser? Play here instead: mawbound demo --terminal"
        )
        # With no display, Python would start a text browser in this terminal.
        if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await asyncio.Event().wait()


def _interrupt(*_: object) -> None:
    raise KeyboardInterrupt
