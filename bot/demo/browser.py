"""The demo in a browser: serve the page, open it, and wait to be stopped."""

import asyncio
import os
import sys
import threading
import webbrowser

import typer

from bot.demo.page.chat import Chat
from bot.demo.page.server import serving
from bot.demo.seat import Seat


async def play(seat: Seat) -> None:
    async with serving(Chat(seat)) as address:
        typer.echo(
            f"The Mawbound demo is at {address}\n"
            "Press Ctrl+C here to stop it.\n"
            "No browser? Play here instead: mawbound demo --terminal"
        )
        if _has_display():  # Without one, Python would start a text browser in this terminal.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await asyncio.Event().wait()


def _has_display() -> bool:
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())
