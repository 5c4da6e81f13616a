"""Whether the bot is serving, told from outside by its lock and its pulse. It imports little."""

import time
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from db import file

STUCK_AFTER_SECONDS = 5
_RECORD_BYTES = 64


class State(StrEnum):
    SERVING = auto()
    STARTING = auto()
    CUT_OFF = auto()
    UNANSWERED = auto()
    NOT_SAVING = auto()
    REBUILDING = auto()
    STUCK = auto()
    STOPPED = auto()
    SILENT = auto()


_WORDING = {
    State.SERVING: "Serving: the bot is connected to Discord, and saving.",
    State.STARTING: "Starting: the bot has not yet connected to Discord.",
    State.CUT_OFF: "Cut off: the bot has lost its connection to Discord, and is trying again.",
    State.UNANSWERED: "Cut off: the bot is connected, but its requests do not reach Discord.",
    State.NOT_SAVING: "Stuck: the bot cannot write to {database}. Check its disk's free space.",
    State.REBUILDING: "Busy: the daily tick is rebuilding {database}, and commands wait for it.",
    State.STUCK: "Stuck: the bot is running, but has shown no sign of life for {seconds} seconds.",
    State.STOPPED: "Stopped: no bot is running on {database}.",
    State.SILENT: "Not serving: a process that gives no sign of life holds {database}. It may be "
    "starting, or be Mawbound 0.1.0.",
}


class Health(NamedTuple):
    state: State
    database: Path
    seconds: int = 0

    def __str__(self) -> str:
        return _WORDING[self.state].format(database=self.database, seconds=self.seconds)


def pulse_path(database: Path) -> Path:
    return database.with_name(f"{database.name}-pulse")


def record(database: Path, state: State) -> None:
    """In place, which a full disk still allows. Every process has the same monotonic clock."""
    path = pulse_path(database)
    with path.open("r+b" if path.exists() else "wb") as pulse:
        pulse.write(f"{state} {time.monotonic():.1f}".ljust(_RECORD_BYTES).encode())


def check(database: Path) -> Health:
    if not file.is_claimed(database):
        return Health(State.STOPPED, database)
    try:
        word, at = pulse_path(database).read_text("ascii").split()
        state, seconds = State(word), abs(time.monotonic() - float(at))
    except (FileNotFoundError, ValueError):
        return Health(State.SILENT, database)
    return Health(State.STUCK if seconds > STUCK_AFTER_SECONDS else state, database, int(seconds))
