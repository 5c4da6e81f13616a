"""What players have done, kept for a few days so that each server's chronicle can tell of it."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic_core import to_json

from db import names
from db.database import Database
from db.writer import Statement


@dataclass(slots=True)
class Deed:
    user_id: int
    kind: str
    digger: str
    generation: int
    day: int
    detail: str
    """The subject of its event, or else the amount."""
    amount: int = 0
    player_name: str = ""


_TELLING = "user_id, kind, digger, generation, day, detail, amount"
_NAME = names.shown("doer.user_id", ":guild_id", ":guild_id")
_TOLD = f"""
    FROM members AS doer CROSS JOIN deeds USING (user_id)
    WHERE guild_id = :guild_id AND {_NAME} IS NOT NULL AND at > :after AND at <= :up_to
"""


def add(deed: Deed, at: int) -> Statement:
    sql = """
        INSERT INTO deeds (user_id, at, kind, digger, generation, day, detail, amount)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)
    """
    who = deed.digger, deed.generation
    return sql, (deed.user_id, at, deed.kind, *who, deed.day, deed.detail, deed.amount)


async def best_in_server(
    db: Database, guild_id: int, after: int, up_to: int, weights: Mapping[str, int], of_a_kind: int
) -> list[tuple[Deed, int]]:
    """Each player's weightiest deed, and of each kind only a few, from the oldest lines.

    With each comes the number of players whose deed is of its kind. Those who may not be
    named are left out.
    """
    sql = f"""
        WITH weighed AS (
            SELECT id, {_TELLING}, json_extract(:weights, '$.' || kind) AS weight {_TOLD}
        ), by_player AS (
            SELECT id, {_TELLING}, weight,
                row_number() OVER (PARTITION BY user_id ORDER BY weight DESC, id DESC) AS nth
            FROM weighed WHERE weight
        ), by_kind AS (
            SELECT {_TELLING}, weight,
                row_number() OVER (PARTITION BY kind ORDER BY day DESC, id) AS place,
                count(*) OVER (PARTITION BY kind) AS alike
            FROM by_player WHERE nth = 1
        )
        SELECT {_TELLING}, {_NAME}, alike FROM by_kind AS doer
        WHERE place <= :of_a_kind ORDER BY weight DESC, kind, place
    """
    span = {"guild_id": guild_id, "after": after, "up_to": up_to}
    rows = await db.search(
        sql, span | {"weights": to_json(weights).decode(), "of_a_kind": of_a_kind}
    )
    return [(Deed(*row), alike) for *row, alike in rows]


def prune(before: int) -> Statement:
    return "DELETE FROM deeds WHERE at < ?", (before,)
