"""Each player's run (their game in progress): its save, and columns that tie it to real time.

Times are in milliseconds since 1970. A `Statement` is SQL that the caller must still commit.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from pydantic_core import from_json

from db import bells
from db.database import Database, as_json, from_row
from db.writer import Statement


class RunState(StrEnum):
    LIVING = "living"
    PAUSED = "paused"
    FALLEN = "fallen"  # The digger, the player's character, has died.


@dataclass(slots=True)
class RunRow:
    user_id: int
    revision: int = 0  # Rises by one with each write. It is 0 for a run that was never stored.
    run_uuid: str = ""
    state: str = RunState.LIVING
    due_at: int | None = None  # When a job must next look at it. None while its clock is stopped.
    caught_up_at: int = 0  # The moment up to which it has been simulated.
    carry: int = 0  # Game milliseconds still to be simulated. Below 0, the clock is being delayed.
    fell_at: int | None = None  # When the digger died.
    may_warn: bool = False  # Whether a DM may be sent to warn of a coming death.
    applied: bytes = b""  # The latest requests' ids, 8 bytes each, so that none acts twice.
    save: bytes = b""  # Compressed by `db.compression`.


class StoredPlayer(NamedTuple):
    """Everything that is read about a player for one command. `member_*` is for its server."""

    run: RunRow
    unread: dict[str, str]  # News that the player has not seen yet, as JSON by key.
    profile: bytes = b""
    public_name: str | None = None  # Their name on global boards, if they chose to have one.
    member_name: str | None = None
    member_checked_at: int | None = None  # When they were last known to be in the server.
    member_last_day: int | None = None  # When they last played there, in days since 1970.
    inbox_is_unopened: bool = True  # Their DM channel is not yet open, and not known closed.
    seasons_won: int = 0
    played_here_last: bool = False  # Whether this is the server in which they last played.
    bell_server: int | None = None  # The server in which their bell, a call for help, could ring.
    bell: str | None = None  # Their latest bell, for `Bell.parse`.
    is_private: bool = False  # Whether they chose replies that only they can see.

    @classmethod
    def new(cls, user_id: int, now: int) -> "StoredPlayer":
        return cls(RunRow(user_id, caught_up_at=now), unread={})


_COLUMNS = [field.name for field in fields(RunRow)]
_READ = f"""
    SELECT {", ".join(f"runs.{name} AS {name}" for name in _COLUMNS)},
        coalesce(profile, x'') AS profile, public_name, private, is_latest AS played_here_last,
        name AS member_name, checked_at AS member_checked_at, last_day AS member_last_day,
        dm_channel_id IS NULL AND NOT dms_closed AS inbox_is_unopened,
        (SELECT count(*) FROM winners WHERE user_id = ?1) AS seasons_won,
        (SELECT json_group_object(key, news) FROM unread WHERE user_id = ?1) AS unread,
        {bells.RUN_COLUMNS_SQL}
    FROM runs
    LEFT JOIN players USING (user_id)
    LEFT JOIN members ON members.user_id = ?1 AND guild_id = ?2
    WHERE runs.user_id = ?1
"""
# The second value is the revision, which a trigger requires to be one more than the stored one.
_STORE = f"""
    INSERT INTO runs ({", ".join(_COLUMNS)}) VALUES (?, ? + 1{", ?" * len(_COLUMNS[2:])})
    ON CONFLICT DO UPDATE SET {", ".join(f"{name} = excluded.{name}" for name in _COLUMNS[1:])}
"""
_values = attrgetter(*_COLUMNS)


async def read(db: Database, user_id: int, guild_id: int | None = None) -> StoredPlayer | None:
    if not (rows := await db.look_up(_READ, user_id, guild_id)):
        return None
    [row] = rows
    run, unread = from_row(RunRow, row), from_json(row["unread"])
    return from_row(StoredPlayer, row, run=run, unread=unread, is_private=bool(row["private"]))


def store(run: RunRow) -> Statement:
    """Store the run. The write fails if it has been stored again since this revision was read."""
    return _STORE, _values(run)


def request_warning(user_id: int) -> Statement:
    """Make a job look at the run at once, and warn the player if the digger is about to die."""
    sql = "UPDATE runs SET may_warn = 1, due_at = 1 WHERE user_id = ? AND due_at IS NOT NULL"
    return sql, (user_id,)


def set_aside(user_id: int, at: int, document: str, sections: str, original: bytes) -> Statement:
    """Keep the bytes of a `document`, "run" or "profile", whose named `sections` were damaged."""
    sql = "INSERT INTO set_aside (user_id, at, document, sections, original) VALUES (?,?,?,?,?)"
    return sql, (user_id, at, document, sections, original)


# These read only the index, so that one damaged row cannot make the query fail for the others.
_RUNNING = "FROM runs INDEXED BY runs_by_due_at WHERE due_at IS NOT NULL"
_RUNNING_EXCEPT = f"{_RUNNING} AND user_id NOT IN (SELECT value FROM json_each(?))"


async def due(db: Database, now: int, limit: int, except_user_ids: Iterable[int]) -> list[int]:
    sql = f"SELECT user_id {_RUNNING_EXCEPT} AND due_at <= ? ORDER BY due_at LIMIT ?"
    return await db.search_column(sql, (as_json(except_user_ids), now, limit))


async def next_due_at(db: Database, except_user_ids: Iterable[int]) -> int | None:
    sql = f"SELECT min(due_at) {_RUNNING_EXCEPT}"
    return await db.search_value(sql, (as_json(except_user_ids),))


async def running_after(db: Database, user_id: int) -> list[int]:
    """Return, in order, the ids above `user_id` of the players whose game clock is running."""
    sql = f"SELECT json_group_array(user_id) {_RUNNING} AND user_id > ?"
    return sorted(from_json(await db.search_value(sql, (user_id,)) or "[]"))
