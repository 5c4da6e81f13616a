"""Bells, and the answers to them. Players' names are read afresh each time, never stored here.

A bell is a call for help, posted in a server when a player's digger (character) is about to die.
That player is its ringer. Each answer from another member pauses the ringer's game clock a while.
Times are in milliseconds since 1970. A `Statement` is SQL that the caller must still commit.
"""

from enum import StrEnum, auto
from typing import NamedTuple, Self

from pydantic_core import from_json

from db import names
from db.database import Database
from db.writer import Statement

KEPT_PER_PLAYER = 10
# A trigger raises this when a transaction ends a bell without having applied every answer.
ANSWERED_MEANWHILE = "the bell was answered meanwhile"


class BellOutcome(StrEnum):
    SAFE = auto()  # The danger passed before the digger would have died.
    SAVED = auto()  # The danger passed, and the digger would have died without the answers.
    FELL = auto()  # The digger died.
    SILENT = auto()  # The player paused, turned the bell off, began a new run or left the server.


class BellAnswer(NamedTuple):
    id: int
    user_id: int | None  # None once the player who answered has erased their data.
    at: int
    seconds: int  # The game time for which it pauses the ringer's clock.
    is_taken: bool  # Whether it has been applied to the ringer's run.
    name: str | None  # None if the player who answered may not be named.


class Bell(NamedTuple):
    id: int
    user_id: int  # The ringer.
    guild_id: int | None  # None once the server has removed the bot.
    at: int  # When it rang.
    run_uuid: str  # Identifies the ringer's run, which is one playthrough.
    generation: int  # Which of the run's successive diggers it rang for, from 1.
    digger: str  # The digger's name.
    day: int  # The day of the run on which it rang.
    cause: str  # What the digger is expected to die of.
    max_answers: int  # How many answers it accepts.
    falls_at: int | None  # When the digger would die if nobody answered.
    outcome: str | None = None  # A `BellOutcome`, or None while it rings.
    can_be_posted: bool = True  # False if the channel is gone, or the ringer left or is banned.
    player_name: str | None = None  # None if neither the ringer nor their digger may be named.
    answers: tuple[BellAnswer, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Build a bell from the JSON that `_SELECT` returns."""
        fields = from_json(text)
        fields["answers"] = tuple(sorted(BellAnswer(**answer) for answer in fields["answers"]))
        return cls(**fields)


def _name_sql(table: str) -> str:
    """Return SQL for the name of `table`'s user, as shown in the server bound to ?2."""
    return names.shown_name_sql(f"{table}.user_id", "bells.guild_id", "?2")


def _can_ring_sql(guild_id: str, user_id: str) -> str:
    """Return SQL that tests for a working channel and no ban. Both arguments are SQL too."""
    return f"""
        guild_id = {guild_id} AND channel_id AND NOT channel_lost AND NOT EXISTS (
            SELECT 1 FROM blocks WHERE user_id = {user_id} AND guild_id IN (0, servers.guild_id)
        )
    """


# ?2 is the server in which the names will be read. The column `room` holds `max_answers`.
_SELECT = f"""
    SELECT json_object(
        'id', id, 'user_id', user_id, 'guild_id', guild_id, 'at', at, 'run_uuid', run_uuid,
        'generation', generation, 'digger', digger, 'day', day, 'cause', cause,
        'max_answers', room, 'falls_at', falls_at, 'outcome', outcome,
        'can_be_posted', EXISTS (
            SELECT 1 FROM servers JOIN members USING (guild_id)
            WHERE user_id = bells.user_id AND {_can_ring_sql("bells.guild_id", "bells.user_id")}
        ),
        'player_name', {_name_sql("bells")},
        'answers', json((
            SELECT json_group_array(json_object(
                'id', id, 'user_id', user_id, 'at', at, 'seconds', seconds, 'is_taken', is_taken,
                'name', {_name_sql("bell_answers")}
            ))
            FROM bell_answers WHERE bell_id = bells.id
        ))
    ) AS bell FROM bells
"""
_OF_PLAYER = f"{_SELECT} WHERE user_id = ?1 ORDER BY at DESC"
_LAST_SERVER = "(SELECT guild_id FROM members WHERE user_id = ?1 AND is_latest)"
_CAN_RING_HERE = _can_ring_sql(f"coalesce(?2, {_LAST_SERVER})", "?1")

# Two columns for the query that loads player ?1 in server ?2: where a bell could ring, and their
# latest bell.
RUN_COLUMNS_SQL = f"""
    (SELECT guild_id FROM servers WHERE {_CAN_RING_HERE}) AS bell_server,
    ({_OF_PLAYER} LIMIT 1) AS bell
"""


async def read(db: Database, bell_id: int, read_in: int | None = None) -> Bell | None:
    """Return the bell, with the names that may be shown in the server `read_in`."""
    rows = await db.look_up(f"{_SELECT} WHERE id = ?1", bell_id, read_in)
    return Bell.parse(rows[0]["bell"]) if rows else None


async def of_player(db: Database, user_id: int, read_in: int | None) -> list[Bell]:
    """Return the bells that the player has rung, newest first."""
    return [Bell.parse(row["bell"]) for row in await db.look_up(_OF_PLAYER, user_id, read_in)]


def set_latest_server(user_id: int, guild_id: int) -> Statement:
    """Record the server in which the player last played, which is where their bell will ring."""
    return "UPDATE members SET is_latest = (guild_id = ?2) WHERE user_id = ?1", (user_id, guild_id)


def ring(bell: Bell) -> list[Statement]:
    """Store a bell unless its server has just removed the bot, and trim the ringer's history."""
    add = """
        INSERT INTO bells (
            id, user_id, guild_id, at, run_uuid, generation, digger, day, cause, room, falls_at
        )
        SELECT :id, :user_id, :guild_id, :at, :run_uuid, :generation, :digger, :day, :cause,
            :max_answers, :falls_at
        FROM servers WHERE guild_id = :guild_id
    """
    trim = f"""
        DELETE FROM bells WHERE id IN (
            SELECT id FROM bells WHERE user_id = ? ORDER BY at DESC
            LIMIT -1 OFFSET {KEPT_PER_PLAYER}
        )
    """
    return [(add, bell._asdict()), (trim, (bell.user_id,))]


def add_answer(bell_id: int, user_id: int, at: int, seconds: int) -> Statement:
    """Add an answer. The write fails if the bell is over or full, or on a second answer."""
    sql = "INSERT INTO bell_answers (bell_id, user_id, at, seconds) VALUES (?, ?, ?, ?)"
    return sql, (bell_id, user_id, at, seconds)


def mark_answer_taken(answer_id: int) -> Statement:
    return "UPDATE bell_answers SET is_taken = 1 WHERE id = ?", (answer_id,)


def set_falls_at(bell_id: int, falls_at: int) -> Statement:
    return "UPDATE bells SET falls_at = ? WHERE id = ?", (falls_at, bell_id)


def end(bell_id: int, outcome: BellOutcome) -> Statement:
    """End a bell. The write fails with `ANSWERED_MEANWHILE` if an answer is not yet taken."""
    return "UPDATE bells SET outcome = ? WHERE id = ?", (outcome, bell_id)


async def is_posted(db: Database, guild_id: int, kind: str, bell_id: int) -> bool:
    """Whether the bell's message is in the channel, or may be because a send was attempted."""
    sql = """
        SELECT 1 FROM posts WHERE guild_id = ? AND kind = ? AND number = ?
            AND (message_id OR attempts)
    """
    return bool(await db.look_up(sql, guild_id, kind, bell_id))
