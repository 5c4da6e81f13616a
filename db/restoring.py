"""Putting a backup in the database's place."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple, TypeVar

from db import backups, chronicles, compression, file, forgotten, posts, privacy_choices
from db.problem import Problem

T = TypeVar("T")

# SQLite's own check does not look inside a value, and not every backup has a checksum.
_DAMAGED = """
    SELECT count(*) FROM (
        SELECT save AS document FROM runs
        UNION ALL SELECT profile FROM players
        UNION ALL SELECT snapshot FROM notices
        UNION ALL SELECT CAST(news AS BLOB) FROM unread
        {holds}
    ) WHERE is_damaged(coalesce(document, x''))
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
_ADOPT = f"""
    INSERT OR REPLACE INTO posts (guild_id, kind, number, channel_id, message_id, due_at)
    SELECT ?1, ?2, ?3, ?4, ?5, 1 FROM servers
    WHERE guild_id = ?1 AND channel_id = ?4 AND NOT channel_lost AND ?2 != '{posts.CLOSING}'
"""
_CLOSE_THE_REST = f"""
    INSERT OR IGNORE INTO posts (guild_id, kind, number, channel_id, message_id, due_at)
    SELECT ?1, '{posts.CLOSING}', ?5, ?4, ?5, 1 FROM servers
    WHERE guild_id = ?1 AND NOT EXISTS (SELECT 1 FROM posts WHERE guild_id = ?1 AND message_id = ?5)
"""
_PRIZE_HOLDERS = """
    SELECT guild_id, user_id, held_role_id FROM prize_roles WHERE user_id
    UNION SELECT guild_id, user_id, role_id FROM former_prize_holders
"""
_ADOPT_HOLDER = """
    INSERT OR IGNORE INTO former_prize_holders (guild_id, user_id, role_id)
    SELECT ?1, ?2, ?3 FROM servers WHERE guild_id = ?1 AND NOT EXISTS (
        SELECT 1 FROM prize_roles WHERE guild_id = ?1 AND user_id = ?2 AND held_role_id = ?3
    )
"""


class Restored(NamedTuple):
    replaced: Path | None
    """Where the database that was replaced is kept."""
    kept_privacy: bool
    """False if that database could not be read, so that its choices of privacy are lost."""


def restore(
    database: Path, backup: Path, now: datetime, daily_tick: time, *, accept_damage: bool = False
) -> Restored:
    """The backup keeps its schema, so this is also the way back to an earlier version."""
    _check(backup, accept_damage=accept_damage)
    with file.claimed(database):
        incoming = database.with_name(f"{database.name}.incoming")
        backups.copy(backup, incoming)
        try:
            _skip_posted_chronicles(incoming, now, daily_tick)
            replaced = _keep(database, now)
            _repeat_erasures(database, backup, incoming)
            kept_privacy = _keep_privacy(database, incoming)
            _adopt_standing_posts(database, incoming)
            _adopt_prize_holders(database, incoming)
            backups.copy(incoming, incoming)  # Leaves no trace of those who were erased.
            # The file goes first: left without its log, it would pass for whole.
            for suffix in ("", "-wal", "-shm"):
                Path(f"{database}{suffix}").unlink(missing_ok=True)
            incoming.replace(database)
        finally:
            incoming.unlink(missing_ok=True)
    return Restored(replaced, kept_privacy)


def _check(backup: Path, *, accept_damage: bool) -> None:
    with backups.opened(backup, accept_damage=accept_damage) as connection:
        file.check_integrity(connection)
        holds = "UNION ALL SELECT hold FROM holds" if file.columns(connection, "holds") else ""
        connection.create_function("is_damaged", 1, compression.is_damaged)
        (damaged,) = connection.execute(_DAMAGED.format(holds=holds)).fetchone()
        if damaged and not accept_damage:
            raise Problem(
                f"{backup} is corrupt: {damaged} of its saves and profiles are damaged.",
                f"{file.CHOOSE_ANOTHER} If none is sound, add --accept-damage: those players lose "
                "only the damaged parts.",
            )


def _read(database: Path, read: Callable[[sqlite3.Connection], T]) -> T | None:
    """None if the present database is missing or corrupt, or is older than what is asked for."""
    try:
        with file.opened(database) as present:
            return read(present)
    except Problem:
        return None


@contextmanager
def _transaction(incoming: Path) -> Iterator[sqlite3.Connection]:
    with file.opened(incoming) as connection:
        connection.executescript("PRAGMA foreign_keys = ON; BEGIN")
        yield connection
        connection.execute("COMMIT")


def _repeat_erasures(database: Path, backup: Path, incoming: Path) -> None:
    """A backup from another machine may have that machine's list of erasures beside it."""
    for erasures in _read(database, forgotten.in_table), forgotten.in_list(backup.parent):
        forgotten.add_to_list(database, erasures or {})
    with _transaction(incoming) as older:
        forgotten.apply(forgotten.in_list(backups.folder(database)), older)


def _keep_privacy(database: Path, incoming: Path) -> bool:
    if choices := _read(database, privacy_choices.read):
        with _transaction(incoming) as older:
            privacy_choices.apply(choices, older)
    return choices is not None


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
        if not file.columns(connection, "leaders"):
            # From before servers chose an hour.
            connection.execute(_SKIP.format(more="", which=_TICK_UNFINISHED), latest(None))
            return
        connection.executemany(_SKIP_AT_ITS_HOUR, map(latest, [None, *range(24)]))
        connection.execute(f"DELETE FROM posts WHERE {_UNDER_WAY}", latest(None))
        skipped = "SELECT guild_id FROM servers WHERE chronicled_at >= :now"
        connection.execute(f"DELETE FROM leaders WHERE guild_id IN ({skipped})", latest(None))


def _adopt_standing_posts(database: Path, incoming: Path) -> None:
    """So that a siege's or a bell's message is put right, and is not left beside a second one."""
    standing = _read(database, lambda present: present.execute(_STANDING).fetchall())
    with _transaction(incoming) as older:
        if standing and file.columns(older, "posts"):
            older.executemany(_ADOPT, standing)
        if standing and "channel_changes" in file.columns(older, "servers"):
            older.executemany(_CLOSE_THE_REST, standing)


def _adopt_prize_holders(database: Path, incoming: Path) -> None:
    """So that a role which was given since the backup can still be taken back."""
    holders = _read(database, lambda present: present.execute(_PRIZE_HOLDERS).fetchall())
    with _transaction(incoming) as older:
        if holders and file.columns(older, "former_prize_holders"):
            older.executemany(_ADOPT_HOLDER, holders)


def _keep(database: Path, now: datetime) -> Path | None:
    """Byte for byte, because it may be corrupt. Its log holds its latest commits."""
    while (kept := backups.named(database, now, "replaced")).exists():
        now += timedelta(seconds=1)
    backups.make_folder(kept.parent)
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
