"""How a request from the command line reaches the running bot, which alone may write.

It is a file in a folder beside the database, so the bot opens no port, and only those who could
write to the database can ask. Whichever side deletes the file owns it: the bot to carry it out, or
the asker to take it back.
"""

import asyncio
import secrets
import shutil
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.host import health
from db import file
from db.problem import Problem

LOOK_SECONDS = 0.2
TAKEN_WITHIN_SECONDS, ANSWERED_WITHIN_SECONDS = 5, 60


class Answer(NamedTuple):
    is_done: bool
    text: str


def folder(database: Path) -> Path:
    return database.with_name(f".{database.name}-requests")


async def serve(database: Path, answer: Callable[[bytes], Awaitable[Answer]]) -> None:
    """What was asked of an earlier process has long been given up, and is dropped."""
    tray = folder(database)
    shutil.rmtree(tray, ignore_errors=True)
    try:
        while True:
            with suppress(OSError):  # Taken back, or a full disk: the asker is told either way.
                tray.mkdir(mode=0o700, exist_ok=True)
                for asked in tray.glob("*.asked"):
                    request = asked.read_bytes()
                    asked.unlink()
                    is_done, text = await answer(request)
                    _leave(asked.with_suffix(".answer"), f"{is_done:d}{text}".encode())
            await asyncio.sleep(LOOK_SECONDS)
    finally:
        with suppress(OSError):
            tray.rmdir()


def ask(database: Path, request: bytes) -> Answer | None:
    """None if no bot is running, and so none took the request."""
    asked = folder(database) / f"{secrets.token_hex(8)}.asked"
    reply = asked.with_suffix(".answer")

    def wait(until: Callable[[], bool], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not until() and file.is_claimed(database) and time.monotonic() < deadline:
            time.sleep(LOOK_SECONDS / 4)
        return until()

    if wait(asked.parent.exists, TAKEN_WITHIN_SECONDS) and file.is_claimed(database):
        try:
            _leave(asked, request)
        except OSError as error:
            raise file.unwritable(f"the folder {asked.parent}", error) from None
        try:
            wait(lambda: not asked.exists(), TAKEN_WITHIN_SECONDS)
        finally:
            was_taken = not _delete(asked)
        if was_taken and wait(reply.exists, ANSWERED_WITHIN_SECONDS):
            text = reply.read_text("utf-8")
            reply.unlink()
            return Answer(text[0] == "1", text[1:])
        if was_taken:
            raise Problem(
                "The bot took the request and gave no answer.",
                "It was carried out in full or not at all: `mawbound player show` tells which.",
            )
    if file.is_claimed(database):
        raise Problem(
            f"The bot did not take the request. {health.check(database)}",
            "Nothing was changed. Try again, or stop the bot first.",
        )
    return None


def _leave(path: Path, data: bytes) -> None:
    """Whole or not at all. The folder keeps others out, and the asker may be root."""
    partial = path.with_suffix(".partial")
    try:
        partial.write_bytes(data)
        partial.chmod(0o644)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _delete(path: Path) -> bool:
    try:
        path.unlink()
    except FileNotFoundError:
        return False
    return True
