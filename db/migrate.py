"""Makes the file ready for use: the numbered SQL files that it lacks, after a backup."""

from datetime import UTC, datetime
from pathlib import Path

from db import backups, file
from db.problem import Problem
from game.state.upgrades import SAVE_VERSION

CHECKED_UP_TO_BYTES = 32 << 20
"""A full check of a larger file would slow the start. Each backup makes one, so does the doctor."""


def prepare(path: Path) -> None:
    try:
        if not path.exists():
            path.touch(mode=0o600)
        path.open("r+b").close()
    except OSError as error:
        raise Problem(
            f"Cannot write to {path}: {error.strerror}.", "Make the file and its folder writable."
        ) from None
    with file.opened(path) as connection:
        version = file.schema_version(connection, path)
        if path.stat().st_size <= CHECKED_UP_TO_BYTES:
            file.check_integrity(connection, path)
        missing = file.MIGRATIONS[version:]
        is_behind = missing or file.save_version(connection) < SAVE_VERSION
        if is_behind and version:
            backups.take(path, backups.named(path, datetime.now(UTC), "before-upgrade"))
        connection.execute("PRAGMA journal_mode = WAL")
        if is_behind:
            connection.executescript(
                f"""
                BEGIN;
                {"".join(script.read_text(encoding="utf-8") for script in missing)}
                UPDATE save_version SET version = {SAVE_VERSION};
                PRAGMA application_id = {file.APPLICATION_ID};
                PRAGMA user_version = {len(file.MIGRATIONS)};
                COMMIT;
                """
            )
