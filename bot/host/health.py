"""Tells from outside whether the bot is serving, for `mawbound health`.

It checks the database's lock, the backup folder, and the pulse file, in which the bot keeps
rewriting its state and the time. Health checks run often, so this module imports little.
"""

import time
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from db import backups, file
from db.errors import Problem

STUCK_AFTER_SECONDS = 5
_RECORD_BYTES = 512  # The pulse file always has this size, so a rewrite needs no new space.


class State(StrEnum):  # `_MESSAGES` explains each. The values go in the pulse file.
    SERVING = auto()
    STARTING = auto()
    CUT_OFF = auto()
    UNANSWERED = auto()
    NOT_SAVING = auto()
    STUCK = auto()
    STOPPED = auto()
    SILENT = auto()


_MESSAGES = {
    State.SERVING: "Serving: the bot is connected to Discord, and saving.",
    State.STARTING: "Starting: the bot has not yet connected to Discord.",
    State.CUT_OFF: "Cut off: the bot has lost its connection to Discord, and is trying again.",
    State.UNANSWERED: "Cut off: the bot is connected, but its requests do not reach Discord.",
    State.NOT_SAVING: "Stuck: the bot cannot write to {database}. Check its disk's free space.",
    State.STUCK: "Stuck: the bot is running, but has shown no sign of life for {seconds} seconds.",
    State.STOPPED: "Stopped: no bot is running on {database}.",
    State.SILENT: "Not serving: a process that gives no sign of life holds {database}. It may be "
    "starting, or be Mawbound 0.1.0.",
}


class Health(NamedTuple):
    state: State
    database: Path
    seconds: int = 0  # How long ago the pulse file was written.
    backup_trouble: str = ""  # Why no backup can be taken, and the remedy.

    @property
    def is_healthy(self) -> bool:
        return self.state is State.SERVING and not self.backup_trouble

    def __str__(self) -> str:
        text = _MESSAGES[self.state].format(database=self.database, seconds=self.seconds)
        if self.backup_trouble:
            text += f"\nNo backup can be taken. {self.backup_trouble}"
        return text


def pulse_path(database: Path) -> Path:
    return database.with_name(f"{database.name}-pulse")


def record(database: Path, state: State, backup_failure: str = "") -> None:
    """Overwrite the pulse file in place, which works even on a full disk."""
    path, text = pulse_path(database), f"{state} {time.monotonic():.1f} {backup_failure}"
    with path.open("r+b" if path.exists() else "wb") as pulse:
        pulse.write(text.encode(errors="replace").ljust(_RECORD_BYTES)[:_RECORD_BYTES])


def check(database: Path) -> Health:
    health = _read_pulse(database)
    try:
        backups.check_folder(backups.folder(database))
    except Problem as problem:
        return health._replace(backup_trouble=str(problem))
    return health


def _read_pulse(database: Path) -> Health:
    if not file.is_locked(database):
        return Health(State.STOPPED, database)
    try:
        state_name, at, failure = pulse_path(database).read_text("utf-8", "replace").split(" ", 2)
        state, seconds = State(state_name), abs(time.monotonic() - float(at))  # System-wide clock.
    except (FileNotFoundError, ValueError):
        return Health(State.SILENT, database)
    state = State.STUCK if seconds > STUCK_AFTER_SECONDS else state
    return Health(state, database, int(seconds), failure.strip())
