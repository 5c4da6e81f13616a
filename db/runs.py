"""Each player's run, with everything about the wall clock in columns beside it."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from pydantic_core import from_json, to_json

from db import bells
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
    may_warn: bool = False
    applied: bytes = b""
    save: bytes = b""
    """Compressed: see `db.compression`."""


class Stored(NamedTuple):
    """All that a turn reads."""

    run: RunRow
    profile: bytes
    public_name: str | None
    member_name: str | None
    member_checked_at: int | None
    member_last_day: int | None
    inbox_is_unopened: bool
    seasons_won: int
    unread: dict[str, str]
    played_here_last: bool = False
    bell_server: int | None = None
    bell: str | None = None
    is_private: bool = False

    @classmethod
    def new(cls, user_id: int, now: int) -> "Stored":
        return cls(RunRow(user_id, caught_up_at=now), b"", None, None, None, None, True, 0, {})


_COLUMNS = [field.name for field in fields(RunRow)]
_READ = f"""
    SELECT {", ".join(f"runs.{name}" for name in _COLUMNS)}, profile, public_name, name, checked_at,
        last_day, dm_channel_id IS NULL AND NOT dms_closed,
        (SELECT count(*) FROM winners WHERE user_id = ?1),
        (SELECT json_group_object(key, news) FROM unread WHERE user_id = ?1),
        is_latest, {bells.WITH_THE_RUN}, players.private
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
    for row in await db.look_up(_READ, user_id, guild_id):
        profile, *known, unread, is_latest, bell_server, bell, is_private = row[len(_COLUMNS) :]
        run = RunRow(*row[: len(_COLUMNS)])
        of_bells = is_latest, bell_server, bell
        return Stored._make(
            [run, profile or b"", *known, from_json(unread), *of_bells, bool(is_private)]
        )
    return None


def store(run: RunRow) -> Statement:
    """Fails if the run has been stored again since this revision of it was read."""
    return _STORE, _values(run)


def owe_warning(user_id: int) -> Statement:
    """Have a job look at the run at once, and warn if it is in peril."""
    sql = "UPDATE runs SET may_warn = 1, due_at = 1 WHERE user_id = ? AND due_at IS NOT NULL"
    return sql, (user_id,)


def set_aside(user_id: int, at: int, document: str, sections: str, original: bytes) -> Statement:
    sql = "INSERT INTO set_aside (user_id, at, document, sections, original) VALUES (?,?,?,?,?)"
    return sql, (user_id, at, document, sections, original)


# These read the index alone, so a damaged row hides no other.
_TICKING = "FROM runs INDEXED BY runs_by_due_at WHERE due_at IS NOT NULL"
_OTHERS = f"{_TICKING} AND user_id NOT IN (SELECT value FROM json_each(?))"


async def due(db: Database, now: int, limit: int, but_not: Iterable[int]) -> list[int]:
    sql = f"SELECT user_id {_OTHERS} AND due_at <= ? ORDER BY due_at LIMIT ?"
    return [found for (found,) in await db.search(sql, (to_json([*but_not]).decode(), now, limit))]


async def next_due_at(db: Database, but_not: Iterable[int]) -> int | None:
    rows = await db.search(f"SELECT min(due_at) {_OTHERS}", (to_json([*but_not]).decode(),))
    return rows[0][0]  # type: ignore[no-any-return]


async def ticking_after(db: Database, user_id: int) -> list[int]:
    """The players from there on, by id, whose days are passing."""
    sql = f"SELECT json_group_array(user_id) {_TICKING} AND user_id > ?"
    return sorted(from_json((await db.search(sql, (user_id,)))[0][0]))
