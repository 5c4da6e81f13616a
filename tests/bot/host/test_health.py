"""`mawbound health` and the watchdog, against the real process."""

import asyncio
import os
import signal
import socket
import tempfile
import threading
from datetime import time
from pathlib import Path
from time import time as unix_time

import pytest

from bot import __version__, months
from bot.host import health, watchdog
from bot.host.health import State
from db import backups, file
from db.database import open_database
from db.writer import NotSaved
from loopback import Loopback
from tests.support import process


@pytest.fixture
def systemd(monkeypatch):
    """Gives how many times the watchdog has been fed since it was last asked."""
    with (
        tempfile.TemporaryDirectory() as short,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener,
    ):
        listener.bind(address := str(Path(short, "notify")))
        listener.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", address)

        def fed():
            try:
                return (b"WATCHDOG=1" in listener.recv(100).split()) + fed()
            except BlockingIOError:
                return 0

        yield fed


async def test_health_follows_the_bot_from_its_start_to_its_death(
    loopback, launch, command_line, settings, systemd, monkeypatch
):
    async def becomes(state):
        await loopback.until(lambda: health.check(settings.database).state is state, 15)

    assert health.check(settings.database).state is State.STOPPED
    bot = await launch()
    await becomes(State.SERVING)
    assert (await command_line("health"))[0] == 0
    assert f"Mawbound {__version__}" in bot.log

    os.kill(bot.pid, signal.SIGSTOP)
    with monkeypatch.context() as patched:
        patched.setattr(health, "STUCK_AFTER_SECONDS", 0.7)
        assert systemd()
        await becomes(State.STUCK)
        systemd()
        await asyncio.sleep(0.6)
        assert not systemd()
    os.kill(bot.pid, signal.SIGCONT)

    async with loopback.gateway.down():
        await becomes(State.CUT_OFF)
        await loopback.until(systemd)

    await bot.kill()
    assert await command_line("health") == (
        1,
        f"Stopped: no bot is running on {settings.database}.\n",
    )


async def test_a_hung_writer_starves_the_watchdog(settings, systemd, monkeypatch):
    monkeypatch.setattr(watchdog, "PULSE_SECONDS", 0.01)
    freed = threading.Event()
    async with open_database(settings.database) as db:
        db._writer._thread.submit(freed.wait, 10)
        keeping = asyncio.create_task(
            watchdog.Watchdog(db, None, None, lambda: False).report_forever()
        )
        await asyncio.sleep(0.1)
        assert not systemd()

        freed.set()
        await Loopback.until(systemd)
        keeping.cancel()
        await asyncio.wait([keeping])


async def test_health_fails_while_the_daily_backup_does(loopback, command_line, settings, tmp_path):
    """The folder looks sound, but the name that the copy is written under is taken."""
    name = backups.path_for(
        settings.database, months.last_occurrence(time(4), int(unix_time())), "daily"
    )
    name.with_suffix(".db.partial").mkdir(parents=True)
    await process.launch(loopback, tmp_path)
    await loopback.until(lambda: health.check(settings.database).backup_trouble, 15)

    code, said = await command_line("health")

    assert (code, said.startswith("Serving")) == (1, True)
    assert f"No backup can be taken. Cannot write to {name.parent}" in said


async def test_a_bot_that_cannot_save_is_not_serving(world):
    bot = world.bot
    state = watchdog.Watchdog(bot.db, bot.heartbeat, bot.connectivity, lambda: True).state
    assert state() is State.SERVING

    await bot.db.write(("ALTER TABLE heartbeat RENAME TO elsewhere", ()))
    with pytest.raises(NotSaved):
        await bot.heartbeat.beat(at_once=True)
    assert state() is State.NOT_SAVING

    await bot.db.write(("ALTER TABLE elsewhere RENAME TO heartbeat", ()))
    await bot.heartbeat.beat(at_once=True)
    assert state() is State.SERVING


def test_a_process_with_no_pulse_does_not_pass_for_a_serving_bot(settings):
    with file.locked(settings.database):
        assert health.check(settings.database).state is State.SILENT
