"""Putting a backup in the database's place."""

import os
import shutil
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from db import backups, chronicles, file, forgotten
from db.problem import Problem

# These are JSON, which has no zero byte. SQLite's own check does not look inside a value.
_ZEROED = """
    SELECT count(*) FROM (
        SELECT save AS document FROM runs
        UNION ALL SELECT profile FROM players
        UNION ALL SELECT snapshot FROM notices
        UNION ALL SELECT CAST(news AS BLOB) FROM unread
    ) WHERE instr(document, x'00')
"""
_SKIP = """
    UPDATE servers
    SET chronicled_at = max(chronicled_at, :now + coalesce((SELECT lead FROM heartbeat), 0)) {more}
    WHERE channel_id AND {which}
"""
_TICK_UNFINISHED = "NOT EXISTS (SELECT 1 FROM ticks WHERE date = :date AND finished_at)"
_UNDER_WAY = f"kind = '{chronicles.KIND}' AND (due_at <= :now OR attempts)"
_SKIP_AT_ITS_HOUR = _SKIP.format(
    more=", chronicle_number = max(chronicle_number, :number)",
    which=f"""chronicle_hour IS :hour
        AND ({_TICK_UNFINISHED} OR guild_id IN (SELECT guild_id FROM posts WHERE {_UNDER_WAY}))""",
)
_STANDING = f"""
    SELECT guild_id, kind, number, channel_id, message_id FROM posts
    WHERE message_id AND kind != '{chronicles.KIND}'
"""
_ADOPT = """
    INSERT OR REPLACE INTO posts (guild_id, kind, number, channel_id, message_id, due_at)
    SELECT ?1, ?2, ?3, ?4, ?5, 1 FROM servers
    WHERE guild_id = ?1 AND channel_id = ?4 AND NOT channel_lost
"""


def restore(
    database: Path, backup: Path, now: datetime, daily_tick: time, *, accept_damage: bool = False
) -> Path | None:
    """Returns where the replaced file is kept."""
    _check(backup, accept_damage=accept_damage)
    with file.claimed(database):
        incoming = database.with_name(f"{database.name}.incoming")
        backups.take(backup, incoming)
        try:
            _skip_posted_chronicles(incoming, now, daily_tick)
            kept = _keep(database, now)
            forgotten.carry_over(database, incoming)
            _adopt_standing_posts(database, incoming)
            # The file goes first: left without its log, it would pass for whole.
            for suffix in ("", "-wal", "-shm"):
                Path(f"{database}{suffix}").unlink(missing_ok=True)
            incoming.replace(database)
        finally:
            incoming.unlink(missing_ok=True)
    return kept


def _check(backup: Path, *, accept_damage: bool) -> None:
    with file.opened_backup(backup) as connection:
        file.check_integrity(connection)
        if not accept_damage and (zeroed := connection.execute(_ZEROED).fetchone()[0]):
            raise Problem(
                f"{backup} is corrupt: {zeroed} of its saves and profiles are partly zeros.",
                f"{file.CHOOSE_ANOTHER} If none is sound, add --accept-damage: those players lose "
                "only the damaged parts.",
            )


def _skip_posted_chronicles(incoming: Path, now: datetime, daily_tick: time) -> None:
    """Unless the copy saw a server's latest chronicle go out, it does not know what was told."""

    def latest(hour: int | None) -> dict[str, object]:
        offset = timedelta(hours=daily_tick.hour, minutes=daily_tick.minute)
        at = offset if hour is None else timedelta(hours=hour)
        # An hour before the tick's belongs to the tick of the day before.
        tick = now - at - timedelta(days=at < offset)
        moment = int(now.timestamp() * 1000)
        return {"now": moment, "hour": hour, "date": f"{tick:%F}", "number": tick.toordinal()}

    with file.opened(incoming) as connection:
        for (at,) in connection.execute("SELECT at - lead FROM heartbeat").fetchall():
            now = max(now, datetime.fromtimestamp(at / 1000, UTC))  # This clock may be behind.
        if not connection.execute("SELECT 1 FROM sqlite_schema WHERE name = 'leaders'").fetchall():
            # From before servers chose an hour.
            connection.execute(_SKIP.format(more="", which=_TICK_UNFINISHED), latest(None))
            return
        connection.executemany(_SKIP_AT_ITS_HOUR, map(latest, [None, *range(24)]))
        connection.execute(f"DELETE FROM posts WHERE {_UNDER_WAY}", latest(None))
        skipped = "SELECT guild_id FROM servers WHERE chronicled_at >= :now"
        connection.execute(f"DELETE FROM leaders WHERE guild_id IN ({skipped})", latest(None))


def _adopt_standing_posts(database: Path, incoming: Path) -> None:
    """So that a siege's or a bell's message is put right, and is not left beside a second one."""
    try:
        with file.opened(database) as present:
            standing = present.execute(_STANDING).fetchall()
    except Problem:  # It is missing, corrupt or older than the posts.
        return
    with file.opened(incoming) as older:
        if older.execute("PRAGMA table_info(posts)").fetchall():
            older.execute("BEGIN")
            older.executemany(_ADOPT, standing)
            older.execute("COMMIT")


def _keep(database: Path, now: datetime) -> Path | None:
    """Byte for byte, because it may be corrupt. Its log holds its latest commits."""
    while (kept := backups.named(database, now, "replaced")).exists():
        now += timedelta(seconds=1)
    kept.parent.mkdir(exist_ok=True)
    parts = {Path(f"{database}{suffix}"): Path(f"{kept}{suffix}") for suffix in ("", "-wal")}
    try:
        for part, copy in parts.items():
            if part.exists():
                copy.touch(mode=0o600)
                shutil.copyfile(part, copy)
                with copy.open("r+b") as written:
                    os.fsync(written)
    except OSError as error:
        for copy in parts.values():
            copy.unlink(missing_ok=True)
        raise Problem(
            f"Cannot keep the present database as {kept}: {error.strerror}.",
            "Nothing was changed. Check the folder's permissions and free space.",
        ) from None
    return kept if kept.exists() else None
