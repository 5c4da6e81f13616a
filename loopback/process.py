"""The bot as a child process: its log, its resource use, and two ways to end it."""

import asyncio
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

REDIRECT = Path(__file__).parent / "redirect"


class BotProcess:
    def __init__(self, child: asyncio.subprocess.Process, log_path: Path) -> None:
        self.pid = child.pid
        self._child = child
        self._log_path = log_path

    @classmethod
    async def start(
        cls, argv: Sequence[str], env: Mapping[str, str], cwd: Path | str | None, log_path: Path
    ) -> Self:
        if any(re.fullmatch(r"-[a-zA-Z]*[EIS][a-zA-Z]*", argument) for argument in argv):
            raise ValueError("Python's -E, -I and -S would skip the redirect to the stand-in")
        search_path = os.pathsep.join(filter(None, [str(REDIRECT), env.get("PYTHONPATH")]))
        direct = {key: value for key, value in env.items() if not key.lower().endswith("_proxy")}
        with log_path.open("wb") as log:
            child = await asyncio.create_subprocess_exec(
                *argv,
                env=direct | {"PYTHONPATH": search_path, "PYTHONUNBUFFERED": "1"},
                cwd=cwd,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        return cls(child, log_path)

    @property
    def returncode(self) -> int | None:
        return self._child.returncode

    @property
    def log(self) -> str:
        """Everything written so far to standard output and standard error, without colours."""
        text = self._log_path.read_text(encoding="utf-8", errors="replace")
        return re.sub(r"\x1b\[[\d;]*m", "", text)

    @property
    def cpu_seconds(self) -> float:
        """User and system time of all the running bot's threads."""
        times = psutil.Process(self.pid).cpu_times()
        return times.user + times.system

    @property
    def rss(self) -> int:
        """Resident memory of the running bot, in bytes."""
        return int(psutil.Process(self.pid).memory_info().rss)

    async def stop(self, within: float = 10.0) -> int:
        """Send SIGTERM and return the exit code. A bot that lingers is killed, and this raises."""
        with suppress(ProcessLookupError):
            self._child.terminate()
        try:
            return await asyncio.wait_for(self._child.wait(), within)
        except TimeoutError:
            await self.kill()
            raise TimeoutError(f"the bot outlived SIGTERM by {within} s") from None

    async def kill(self) -> int:
        """Send SIGKILL and return the exit code."""
        with suppress(ProcessLookupError):
            self._child.kill()
        return await self._child.wait()
