"""Reports twice a second that the bot is alive, to `mawbound health` and systemd's watchdog."""

import asyncio
import os
import socket
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from bot.heartbeat import Heartbeat
from bot.host import health
from bot.host.health import State
from bot.sending.connectivity import Connectivity
from db.database import Database
from db.writer import NotSaved

PULSE_SECONDS = 0.5  # Between reports. Each rewrites the pulse file that `mawbound health` reads.


class Watchdog:
    def __init__(
        self,
        db: Database,
        heartbeat: Heartbeat,
        connectivity: Connectivity,
        is_connected: Callable[[], bool],
    ) -> None:
        self._db, self._heartbeat, self._connectivity = db, heartbeat, connectivity
        self._is_connected, self._has_connected = is_connected, False

    async def report_forever(self) -> None:
        """Report until cancelled. If the database hangs, the reports stop too.

        A bot that has only lost Discord still reports, since a restart would not help.
        """
        path = self._db.path
        try:
            while True:
                with suppress(sqlite3.Error, NotSaved):
                    await self._db.look_up("SELECT 1")
                    await self._db.write()  # An empty write, which waits for the writer's thread.
                with suppress(OSError):
                    _notify_systemd(b"READY=1\nWATCHDOG=1")
                with suppress(OSError):
                    failure = self._db.backup_failure
                    await asyncio.to_thread(health.record, path, self.state(), failure)
                await asyncio.sleep(PULSE_SECONDS)
        finally:
            with suppress(OSError):
                health.pulse_path(path).unlink()

    def state(self) -> State:
        if not self._is_connected():
            return State.CUT_OFF if self._has_connected else State.STARTING
        self._has_connected = True
        if self._connectivity.may_be_down:
            return State.UNANSWERED
        return State.NOT_SAVING if self._heartbeat.is_failing else State.SERVING


def _notify_systemd(message: bytes) -> None:
    """Send an sd_notify(3) message. A leading `@` in the address stands for a zero byte."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.setblocking(False)
            systemd.sendto(message, f"\0{address[1:]}" if address[0] == "@" else address)
