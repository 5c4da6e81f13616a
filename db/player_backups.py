"""One player's save and profile, for restoring that player alone.

The source is a database backup of any version, or a JSON file, in which each restore keeps the save
that it replaces. Times are in milliseconds since 1970.
"""

import os
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime, timedelta
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from db import backups, file
from db.errors import Problem
from db.runs import StoredPlayer

# A backup is not migrated, so this uses only columns that every release has had.
_READ = """
    SELECT user_id, state, caught_up_at, fell_at, save, coalesce(profile, x'') AS profile,
        max(caught_up_at, coalesce((SELECT at FROM heartbeat), 0)) AS taken_at
    FROM runs LEFT JOIN players USING (user_id) WHERE user_id = ?
"""


class PlayerBackup(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    user_id: int
    state: str  # A `RunState`: living, paused or fallen.
    caught_up_at: int  # The moment up to which the run had been simulated.
    fell_at: int | None  # When the player's character died, or None if alive.
    save: bytes  # The game in progress.
    profile: bytes  # The settings and records that outlast a game.
    taken_at: int  # When the backup was made, as nearly as is known.

    @classmethod
    def of(cls, stored: StoredPlayer, now: int) -> "PlayerBackup":
        row = asdict(stored.run)  # Its other columns are ignored.
        return cls.model_validate(row | {"profile": stored.profile, "taken_at": now})


def read(source: Path, user_id: int, *, accept_damage: bool = False) -> PlayerBackup:
    try:
        if source.suffix == ".json":
            found: PlayerBackup | None = PlayerBackup.model_validate_json(source.read_bytes())
        else:
            with backups.opened(source, accept_damage=accept_damage) as connection:
                row = connection.execute(_READ, (user_id,)).fetchone()
            found = row and PlayerBackup.model_validate(dict(row))
    except ValidationError:
        raise Problem(f"{source} is corrupt, or not a backup.", file.CHOOSE_ANOTHER) from None
    if found is None or found.user_id != user_id:
        raise Problem(
            f"{source} has no player {user_id}.",
            "Nothing was changed. Check the id, or choose another backup.",
        )
    return found


def write_json(database: Path, backup: PlayerBackup, now: datetime) -> Path:
    """Write a JSON file among the database's backups, with which it expires. Return its path."""
    while (path := backups.path_for(database, now, "player").with_suffix(".json")).exists():
        now += timedelta(seconds=1)
    try:
        backups.make_folder(path.parent)
        path.touch(mode=0o600)
        with path.open("w", encoding="utf-8") as stream:
            stream.write(backup.model_dump_json())
            stream.flush()
            os.fsync(stream)
    except OSError as error:
        with suppress(OSError):
            path.unlink()
        raise Problem(
            f"Cannot keep the present save as {path}: {error.strerror}.",
            "Nothing was changed. Check the folder's permissions and free space.",
        ) from None
    return path
