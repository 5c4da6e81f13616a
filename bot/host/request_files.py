"""Passes a request from the command line to the running bot, the only process that may write.

A request is a file in a folder beside the database, so the bot opens no port, and only someone who
could write to the database can ask. Whichever side deletes the file owns the request: the bot
carries it out, or the command line withdraws it.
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
from db.errors import Problem

POLL_SECONDS = 0.2
TAKEN_WITHIN_SECONDS, ANSWERED_WITHIN_SECONDS = 5, 60  # The command line's timeouts.


class HostAnswer(NamedTuple):
    succeeded: bool
    text: str  # What the command line prints for the host, who is the bot's operator.


def folder(database: Path) -> Path:
    return database.with_name(f".{database.name}-requests")


async def serve(database: Path, answer: Callable[[bytes], Awaitable[HostAnswer]]) -> None:
    """Answer requests until cancelled. Any that an earlier process left are discarded."""
    requests_folder = folder(database)
    shutil.rmtree(requests_folder, ignore_errors=True)
    try:
        while True:
            with suppress(OSError):  # A withdrawn request, or a full disk. `ask` reports both.
                requests_folder.mkdir(mode=0o700, exist_ok=True)
                for request_file in requests_folder.glob("*.asked"):
                    request = request_file.read_bytes()
                    request_file.unlink()
                    succeeded, text = await answer(request)
                    encoded = f"{succeeded:d}{text}".encode()  # "1" or "0", and then the text.
                    _write_atomically(request_file.with_suffix(".answer"), encoded)
            await asyncio.sleep(POLL_SECONDS)
    finally:
        with suppress(OSError):
            requests_folder.rmdir()


def ask(database: Path, request: bytes) -> HostAnswer | None:
    """Send a request and wait for the answer. Return None if no bot is running."""
    request_file = folder(database) / f"{secrets.token_hex(8)}.asked"
    answer_file = request_file.with_suffix(".answer")

    def wait(until: Callable[[], bool], seconds: float) -> bool:
        """Return whether `until` came true. Give up early if no bot has the database locked."""
        deadline = time.monotonic() + seconds
        while not until() and file.is_locked(database) and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS / 4)
        return until()

    if wait(request_file.parent.exists, TAKEN_WITHIN_SECONDS) and file.is_locked(database):
        try:
            _write_atomically(request_file, request)
        except OSError as error:
            raise file.unwritable_problem(f"the folder {request_file.parent}", error) from None
        try:
            wait(lambda: not request_file.exists(), TAKEN_WITHIN_SECONDS)
        finally:
            was_taken = not _delete_if_present(request_file)
        if was_taken and wait(answer_file.exists, ANSWERED_WITHIN_SECONDS):
            text = answer_file.read_text("utf-8")
            answer_file.unlink()
            return HostAnswer(text[0] == "1", text[1:])
        if was_taken:
            raise Problem(
                "The bot took the request and gave no answer.",
                "It was carried out in full or not at all: `mawbound player show` tells which.",
            )
    if file.is_locked(database):
        raise Problem(
            f"The bot did not take the request. {health.check(database)}",
            "Nothing was changed. Try again, or stop the bot first.",
        )
    return None


def _write_atomically(path: Path, data: bytes) -> None:
    """Write a file that the bot can read even if root wrote it. The folder keeps others out."""
    partial = path.with_suffix(".partial")
    try:
        partial.write_bytes(data)
        partial.chmod(0o644)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _delete_if_present(path: Path) -> bool:
    try:
        path.unlink()
    except FileNotFoundError:
        return False
    return True
