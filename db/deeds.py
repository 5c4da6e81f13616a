"""Deaths and milestones, kept for a few days so that each server's chronicle can tell of them."""

from dataclasses import dataclass
from enum import StrEnum

from db.database import Database
from db.writer import Statement


class DeedKind(StrEnum):
    FELL = "fell"
    """The detail is the cause of death."""
    SOULS = "souls"
    """The detail is the population milestone."""
    STRATUM = "stratum"
    """The detail is the id of the stratum reached."""
    RITUAL = "ritual"
    """The detail is how many rituals the line has held."""
    SEALED = "sealed"
    """The detail is how many souls were saved."""


@dataclass(slots=True)
class Deed:
    user_id: int
    kind: DeedKind
    digger: str
    generation: int
    day: int
    detail: str
    player_name: str = ""


def add(deed: Deed, at: int) -> Statement:
    sql = """
        INSERT INTO deeds (user_id, at, kind, digger, generation, day, detail)
        VALUES (?, ?, ?, ?, ?, ?, ?)
    """
    return sql, (deed.user_id, at, deed.kind, deed.digger, deed.generation, deed.day, deed.detail)


async def in_server(
    db: Database, guild_id: int, after: int, up_to: int, *, deaths: bool, limit: int
) -> tuple[list[Deed], int]:
    """The deaths, or else the milestones, of the oldest lines; and how many there were in all."""
    sql = f"""
        SELECT user_id, kind, digger, generation, day, detail, name, count(*) OVER ()
        FROM listed CROSS JOIN deeds USING (user_id) CROSS JOIN members USING (user_id, guild_id)
        WHERE guild_id = ? AND at > ? AND at <= ? AND (kind = '{DeedKind.FELL}') = ?
        ORDER BY day DESC, id LIMIT ?
    """
    rows = await db.search(sql, (guild_id, after, up_to, deaths, limit))
    found = [Deed(user_id, DeedKind(kind), *rest) for user_id, kind, *rest, _ in rows]
    return found, rows[0][-1] if rows else 0


def prune(before: int) -> Statement:
    return "DELETE FROM deeds WHERE at < ?", (before,)
