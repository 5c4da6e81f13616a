"""`mawbound run`: logs in to Discord, serves, and stops cleanly on a signal."""

import asyncio
import faulthandler
import gc
import logging
import os
import signal
import sqlite3
import threading
from contextlib import suppress

import discord

from bot import __version__
from bot.client import Mawbound
from bot.sending.failures import REQUEST_ERRORS, Code, is_outage
from bot.settings import GET_A_TOKEN, Settings
from db import file
from db.errors import Problem
from db.writer import NotSaved
from game import compiled

try:
    from uvloop import run as run_loop
except ImportError:  # It only adds speed, and has no wheel for some platforms.
    from asyncio import run as run_loop  # type: ignore[assignment]

CLOSE_TIMEOUT_SECONDS, FORCED_EXIT_SECONDS = 4.2, 4.6  # A stop must take under 5 seconds.

log = logging.getLogger(__name__)


def run(settings: Settings) -> None:
    token = settings.usable_token()
    discord.utils.setup_logging(level=logging.getLevelNamesMapping()[settings.log_level])
    logging.getLogger("apscheduler").setLevel(logging.ERROR)  # It logs every run of a job.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    faulthandler.enable(file=2)  # When the watchdog aborts a stuck bot, the log shows where.
    gc.set_threshold(50_000)  # Commands make many short-lived objects, and few reference cycles.
    try:
        run_loop(_serve(settings, token))
    except (*REQUEST_ERRORS, discord.LoginFailure, discord.ConnectionClosed) as error:
        raise _connection_problem(error) from None
    except NotSaved as error:
        raise Problem(
            f"Cannot write to {settings.database}: {error}.", "Check the free space on its disk."
        ) from None
    except sqlite3.DatabaseError as error:
        raise file.to_problem(error, settings.database) from None


def _connection_problem(error: Exception) -> Problem:
    match error:
        case (
            discord.LoginFailure()
            | discord.HTTPException(status=401)
            | discord.ConnectionClosed(code=4004)
        ):
            return Problem("Discord refused the token in DISCORD_TOKEN.", GET_A_TOKEN)
        case discord.ConnectionClosed(code=4011):
            return Problem(
                "The bot is now in too many servers for the shards that it started with.",
                "Start it again. It asks Discord how many it needs at each start.",
            )
        case discord.ConnectionClosed(code=4010 | 4012 | 4013 | 4014 as code):
            return Problem(
                f"Discord no longer accepts the way this version connects (close code {code}).",
                "Upgrade Mawbound.",
            )
        case discord.HTTPException(code=Code.ENTRY_POINT_KEPT):
            return Problem(
                "Discord refused the commands: this application has an Activity's entry point.",
                "Give Mawbound an application of its own, or turn off Activities in the developer "
                "portal and delete that command.",
            )
        case discord.HTTPException() if not is_outage(error):
            return Problem(
                f"Discord refused a request: {error}",
                "Check the application in the developer portal, and that Mawbound is up to date.",
            )
    return Problem(
        f"Could not reach Discord: {str(error) or type(error).__name__}",
        "Check the network and https://discordstatus.com, then start the bot again.",
    )


async def _serve(settings: Settings, token: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for stop_signal in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop_signal, lambda *_: loop.call_soon_threadsafe(stop.set))

    log.info("Mawbound %s", __version__)
    log.info("Database: %s", settings.database)
    # An installed copy whose game rules were not compiled is slower, which is worth a warning.
    is_as_expected = compiled.is_compiled() or compiled.is_checkout()
    level = logging.INFO if is_as_expected else logging.WARNING
    log.log(level, "Rules: %s", compiled.describe_build())
    bot = Mawbound(settings)
    gc.freeze()  # What exists by now lives for ever, so the collector need not scan it.
    serving = asyncio.create_task(bot.start(token))
    token_refused = asyncio.create_task(bot.token_refused.wait())
    for task in serving, token_refused:
        task.add_done_callback(lambda _: stop.set())
    await stop.wait()
    if not (serving.done() or token_refused.done()):
        log.info("Stopping")
        # Every answered action is on the disk already, so a forced exit loses none of them.
        forced_exit = threading.Timer(FORCED_EXIT_SECONDS, os._exit, [0])
        forced_exit.daemon = True
        forced_exit.start()
    if not bot.user:  # It has not logged in yet.
        serving.cancel()  # Start-up may still be opening resources that `close` releases.
        await asyncio.wait([serving])
    failure = None if not serving.done() or serving.cancelled() else serving.exception()
    with suppress(TimeoutError):  # A dead network would block the disconnect.
        await asyncio.wait_for(bot.close(), CLOSE_TIMEOUT_SECONDS)
    # In the middle of a reconnection discord.py swallows a cancellation, so repeat it.
    while serving.cancel():
        await asyncio.wait([serving], timeout=0.05)
    if failure:
        raise failure
    if token_refused.done():
        raise discord.LoginFailure
