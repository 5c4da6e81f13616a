"""Each server's role for a season's winner, and who was given it."""

from enum import Enum, auto
from typing import NamedTuple

from db.database import Database
from db.writer import Statement


class Hindrance(Enum):
    """Why a role cannot be given."""

    NO_BOT = auto()
    DELETED = auto()
    AUTOMATIC = auto()
    POWERFUL = auto()
    NO_PERMISSION = auto()
    TOO_HIGH = auto()


class Prize(NamedTuple):
    guild_id: int
    role_id: int | None = None
    winner_id: int | None = None
    """Of the last season, unless they are hidden or have left."""
    holder_id: int | None = None
    held_role_id: int | None = None
    is_given: bool = False
    """False while it is unsure whether Discord gave the holder the role."""

    @property
    def wanted(self) -> tuple[int, int] | None:
        return (self.winner_id, self.role_id) if self.winner_id and self.role_id else None

    @property
    def held(self) -> tuple[int, int] | None:
        return (self.holder_id, self.held_role_id) if self.holder_id and self.held_role_id else None

    @property
    def is_settled(self) -> bool:
        return self.held == self.wanted and (self.is_given or not self.held)


_SELECT = """
    SELECT guild_id, role_id, (
        SELECT user_id FROM winners CROSS JOIN listed USING (user_id, guild_id)
        WHERE guild_id = prize_roles.guild_id AND season = (SELECT max(season) FROM closed_seasons)
    ), user_id, held_role_id, is_given FROM prize_roles
"""


async def read(db: Database, guild_id: int) -> Prize:
    rows = await db.look_up(f"{_SELECT} WHERE guild_id = ?", guild_id)
    return Prize(*rows[0]) if rows else Prize(guild_id)


async def unsettled(db: Database) -> list[int]:
    return [row[0] for row in await db.search(_SELECT) if not Prize(*row).is_settled]


def set_role(guild_id: int, role_id: int | None) -> list[Statement]:
    sql = """
        INSERT INTO prize_roles (guild_id, role_id) VALUES (?1, ?2)
        ON CONFLICT DO UPDATE SET role_id = ?2
    """
    server = "INSERT OR IGNORE INTO servers (guild_id) VALUES (?)"
    return [(server, (guild_id,)), (sql, (guild_id, role_id))]


def set_held(guild_id: int, held: tuple[int, int] | None, *, is_given: bool = False) -> Statement:
    sql = "UPDATE prize_roles SET user_id = ?, held_role_id = ?, is_given = ? WHERE guild_id = ?"
    return sql, (*(held or (None, None)), is_given, guild_id)
