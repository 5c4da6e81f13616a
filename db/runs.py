"""Each player's run, with everything about the wall clock in columns beside it."""

from dataclasses import dataclass, fields
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from pydantic_core import from_json

from db.database import Database
from db.writer import Statement


class RunState(StrEnum):
    LIVING = "living"
    PAUSED = "paused"
    FALLEN = "fallen"


@dataclass(slots=True)
class RunRow:
    """The schema says what each column holds. Revision 0 is a run that was never stored."""

    user_id: int
    revision: int = 0
    run_uuid: str = ""
    state: str = RunState.LIVING
    due_at: int | None = None
    caught_up_at: int = 0
    carry: int = 0
    fell_at: int | None = None
    warned_at: int | None = None
    may_warn: bool = False
    applied: bytes = b""
    save: bytes = b""


class Stored(NamedTuple):
    """All that a turn reads."""

    run: RunRow
    profile: bytes
    public_name: str | None
    member_name: str | None
    member_checked_at: int | None
    unread: dict[str, str]


_COLUMNS = [field.name for field in fields(RunRow)]
_READ = f"""
    SELECT {", ".join(f"runs.{name}" for name in _COLUMNS)}, profile, public_name, name, checked_at,
        (SELECT json_group_object(key, news) FROM unread WHERE user_id = ?1)
    FROM runs
    LEFT JOIN players USING (user_id)
    LEFT JOIN members ON members.user_id = ?1 AND guild_id = ?2
    WHERE runs.user_id = ?1
"""
_STORE = f"""
    INSERT INTO runs ({", ".join(_COLUMNS)}) VALUES (?, ? + 1{", ?" * len(_COLUMNS[2:])})
    ON CONFLICT DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in _COLUMNS[1:])}
"""
_values = attrgetter(*_COLUMNS)


async def read(db: Database, user_id: int, guild_id: int | None = None) -> Stored | None:
    for *run, profile, public_name, name, checked_at, unread in await db.look_up(
        _READ, user_id, guild_id
    ):
        return Stored(
            RunRow(*run), profile or b"", public_name, name, checked_at, from_json(unread)
        )
    return None


def store(run: RunRow) -> Statement:
    """Fails if the run has been stored again since this revision of it was read."""
    return _STORE, _values(run)


def postpone(user_id: int, until: int) -> Statement:
    return "UPDATE runs SET due_at = ? WHERE user_id = ? AND due_at IS NOT NULL", (until, user_id)


def set_aside(user_id: int, at: int, document: str, sections: str, original: bytes) -> Statement:
    sql = "INSERT INTO set_aside (user_id, at, document, sections, original) VALUES (?,?,?,?,?)"
    return sql, (user_id, at, document, sections, original)


async def due(db: Database, now: int, limit: int) -> list[int]:
    sql = "SELECT user_id FROM runs WHERE due_at <= ? ORDER BY due_at LIMIT ?"
    return [user_id for (user_id,) in await db.search(sql, (now, limit))]


async def next_due_at(db: Database) -> int | None:
    rows = await db.search("SELECT min(due_at) FROM runs WHERE due_at IS NOT NULL")
    return rows[0][0]  # type: ignore[no-any-return]


async def ticking_after(db: Database, user_id: int, limit: int) -> list[int]:
    """The next players, by id, whose days are passing."""
    sql = """
        SELECT user_id FROM runs NOT INDEXED WHERE user_id > ? AND due_at IS NOT NULL
        ORDER BY user_id LIMIT ?
    """
    return [found for (found,) in await db.search(sql, (user_id, limit))]
