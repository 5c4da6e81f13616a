"""Creates or checks the database file at start-up, and after a backup applies new migrations."""

from datetime import UTC, datetime
from pathlib import Path

from db import backups, file
from game.state.upgrades import SAVE_VERSION

# An integrity check of a larger file would slow the start. Backups and `mawbound doctor` run one.
CHECKED_UP_TO_BYTES = 32 << 20


def prepare(path: Path) -> None:
    if not path.exists() or not path.stat().st_size:  # Check first: opening deletes its log.
        backups.check_none_left_behind(path)
    try:
        if not path.exists():
            path.touch(mode=0o600)
        path.open("r+b").close()
    except OSError as error:
        raise file.unwritable(str(path), error) from None
    with file.opened(path) as connection:
        version = file.schema_version(connection, path)
        if not version:
            backups.check_none_left_behind(path)
        else:
            file.check_length(connection, path)
        if path.stat().st_size <= CHECKED_UP_TO_BYTES:
            file.check_integrity(connection)
        pending_migrations = file.MIGRATIONS[version:]
        is_behind = pending_migrations or file.save_version(connection) < SAVE_VERSION
        if is_behind and version:
            backups.take(path, backups.named(path, datetime.now(UTC), "before-upgrade"))
        connection.execute("PRAGMA journal_mode = WAL")
        if is_behind:
            connection.executescript(
                f"""
                BEGIN;
                {"".join(script.read_text(encoding="utf-8") for script in pending_migrations)}
                UPDATE save_version SET version = {SAVE_VERSION};
                PRAGMA application_id = {file.APPLICATION_ID};
                PRAGMA user_version = {len(file.MIGRATIONS)};
                COMMIT;
                """
            )
