"""The life of `mawbound run`: log in, serve, and stop cleanly on a signal."""

import asyncio
import gc
import logging
import re
import signal
import sqlite3
import sys
from contextlib import suppress

import discord

from bot.client import Mawbound
from bot.sending.failures import UNREACHABLE
from bot.settings import Settings
from db import file
from db.problem import Problem
from db.writer import NotSaved

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop

STOP_SECONDS = 4.2

_GET_A_TOKEN = (
    "At https://discord.com/developers/applications open your application, then Bot, then Reset "
    "Token.\nPut it in .env as DISCORD_TOKEN=..., or play with no token: `mawbound demo`."
)

log = logging.getLogger(__name__)


def token_of(settings: Settings) -> str:
    token = settings.token.get_secret_value().strip() if settings.token else ""
    if not token:
        raise Problem("DISCORD_TOKEN is not set.", _GET_A_TOKEN)
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise Problem("DISCORD_TOKEN holds a space or a sign that no token has.", _GET_A_TOKEN)
    return token


def run(settings: Settings) -> None:
    token = token_of(settings)
    discord.utils.setup_logging(level=logging.getLevelNamesMapping()[settings.log_level])
    logging.getLogger("apscheduler").setLevel(logging.ERROR)  # It reports every round.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # A turn makes many objects that die at once, and hardly a cycle: collect seldom.
    gc.freeze()
    gc.set_threshold(20_000)
    try:
        run_loop(_serve(settings, token))
    except (*UNREACHABLE, discord.LoginFailure, discord.ConnectionClosed) as error:
        raise _not_connected(error) from None
    except NotSaved as error:
        raise Problem(
            f"Cannot write to {settings.database}: {error}.", "Check the free space on its disk."
        ) from None
    except sqlite3.DatabaseError as error:
        raise file.explained(error, settings.database) from None


def _not_connected(error: Exception) -> Problem:
    match error:
        case discord.LoginFailure() | discord.ConnectionClosed(code=4004):  # Reset while running.
            return Problem("Discord refused the token in DISCORD_TOKEN.", _GET_A_TOKEN)
    return Problem(
        f"Could not reach Discord: {str(error) or type(error).__name__}",
        "Check the network and https://discordstatus.com, then start the bot again.",
    )


async def _serve(settings: Settings, token: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))

    log.info("Database: %s", settings.database)
    bot = Mawbound(settings)
    serving = asyncio.create_task(bot.start(token))
    serving.add_done_callback(lambda _: stop.set())
    await stop.wait()
    if serving.cancel():
        log.info("Stopping")
    try:
        with suppress(asyncio.CancelledError):
            await serving
    finally:
        with suppress(TimeoutError):  # A dead network would hold up the goodbye to Discord.
            await asyncio.wait_for(bot.close(), STOP_SECONDS)
