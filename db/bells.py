"""Bells, and the answers to them. Names are read afresh each time, and never stored here."""

from enum import StrEnum, auto
from typing import NamedTuple, Self

from pydantic_core import from_json

from db import names
from db.database import Database
from db.writer import Statement

KEPT_PER_PLAYER = 10
ANSWERED_MEANWHILE = "the bell was answered meanwhile"
"""What the schema says to a turn that ends a bell without having seen every answer."""


class Outcome(StrEnum):
    SAFE = auto()
    SAVED = auto()
    """The player came back only after the hour from which the answers had spared them."""
    FELL = auto()
    SILENT = auto()
    """The player paused, turned it off, began anew or left the server."""


class Answer(NamedTuple):
    id: int
    user_id: int | None
    """None once they have erased their data."""
    at: int
    seconds: int
    is_taken: bool
    name: str | None
    """None for one who may not be named."""


class Bell(NamedTuple):
    id: int
    user_id: int
    guild_id: int | None
    at: int
    run_uuid: str
    generation: int
    digger: str
    day: int
    cause: str
    room: int
    falls_at: int | None
    """With no answer."""
    outcome: str | None = None
    is_heard: bool = True
    """False once its server has no channel, or the ringer has left or been blocked there."""
    player_name: str | None = None
    """None if the ringer may not be named, and then neither may their digger."""
    answers: tuple[Answer, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        *columns, answers = from_json(text)
        return cls._make([*columns, tuple(map(Answer._make, sorted(answers)))])


_STORED = Bell._fields[: Bell._fields.index("outcome")]


def _name(of: str) -> str:
    """SQL for the name of the ringer or a helper, as it may be shown in the server ?2."""
    return names.shown(f"{of}.user_id", "bells.guild_id", "?2")


def _hears(guild_id: str, user_id: str) -> str:
    return f"""
        guild_id = {guild_id} AND channel_id AND NOT channel_lost AND NOT EXISTS (
            SELECT 1 FROM blocks WHERE user_id = {user_id} AND guild_id IN (0, servers.guild_id)
        )
    """


_SELECT = f"""
    SELECT json_array({", ".join(_STORED)}, outcome,
        EXISTS (
            SELECT 1 FROM servers JOIN members USING (guild_id)
            WHERE user_id = bells.user_id AND {_hears("bells.guild_id", "bells.user_id")}
        ),
        {_name("bells")},
        json((
            SELECT json_group_array(
                json_array(id, user_id, at, seconds, is_taken, {_name("bell_answers")})
            )
            FROM bell_answers WHERE bell_id = bells.id
        ))
    ) FROM bells
"""
_OF_PLAYER = f"{_SELECT} WHERE user_id = ?1 ORDER BY at DESC"
_LAST_SERVER = "(SELECT guild_id FROM members WHERE user_id = ?1 AND is_latest)"

WITH_THE_RUN = f"""
    (SELECT guild_id FROM servers WHERE {_hears(f"coalesce(?2, {_LAST_SERVER})", "?1")}),
    ({_OF_PLAYER} LIMIT 1)
"""
"""Two columns of the one read that opens a run: where a bell could ring, and the latest bell."""


async def read(db: Database, bell_id: int, read_in: int | None = None) -> Bell | None:
    rows = await db.look_up(f"{_SELECT} WHERE id = ?1", bell_id, read_in)
    return Bell.parse(rows[0][0]) if rows else None


async def of_player(db: Database, user_id: int, read_in: int | None) -> list[Bell]:
    """Newest first."""
    return [Bell.parse(text) for (text,) in await db.look_up(_OF_PLAYER, user_id, read_in)]


def played_in(user_id: int, guild_id: int) -> Statement:
    return "UPDATE members SET is_latest = (guild_id = ?2) WHERE user_id = ?1", (user_id, guild_id)


def ring(bell: Bell) -> list[Statement]:
    """Nothing rings in a server that has just removed the bot."""
    add = f"""
        INSERT INTO bells ({", ".join(_STORED)})
        SELECT {", ".join("?" * len(_STORED))} FROM servers WHERE guild_id = ?3
    """
    trim = f"""
        DELETE FROM bells WHERE id IN (
            SELECT id FROM bells WHERE user_id = ? ORDER BY at DESC
            LIMIT -1 OFFSET {KEPT_PER_PLAYER}
        )
    """
    return [(add, bell[: len(_STORED)]), (trim, (bell.user_id,))]


def answer(bell_id: int, user_id: int, at: int, seconds: int) -> Statement:
    """Fails for a bell that is over or full, and for a player's second answer."""
    sql = "INSERT INTO bell_answers (bell_id, user_id, at, seconds) VALUES (?, ?, ?, ?)"
    return sql, (bell_id, user_id, at, seconds)


def take(answer_id: int) -> Statement:
    return "UPDATE bell_answers SET is_taken = 1 WHERE id = ?", (answer_id,)


def put_off(bell_id: int, falls_at: int) -> Statement:
    return "UPDATE bells SET falls_at = ? WHERE id = ?", (falls_at, bell_id)


def end(bell_id: int, outcome: Outcome) -> Statement:
    """Fails with `ANSWERED_MEANWHILE` while an answer is not taken."""
    return "UPDATE bells SET outcome = ? WHERE id = ?", (outcome, bell_id)


async def is_posted(db: Database, guild_id: int, kind: str, bell_id: int) -> bool:
    """Whether its message stands in the channel, or may: a send was tried."""
    sql = """
        SELECT 1 FROM posts WHERE guild_id = ? AND kind = ? AND number = ?
            AND (message_id OR attempts)
    """
    return bool(await db.look_up(sql, guild_id, kind, bell_id))
