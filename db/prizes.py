"""The Discord role that a server gives to the winner of each monthly season, and who has it.

A function that returns a `Statement` only builds SQL, which the caller must commit.
"""

from enum import Enum, auto
from typing import NamedTuple

from db import names
from db.database import Database
from db.writer import Statement


class RoleProblem(Enum):
    """Why a role cannot be given or taken back."""

    NO_BOT = auto()  # The server has the commands, but the bot is not a member.
    DELETED = auto()
    AUTOMATIC = auto()  # It is @everyone, or an integration manages it.
    POWERFUL = auto()  # It grants permissions that are unsafe in a prize.
    NO_PERMISSION = auto()  # The bot may not manage roles.
    TOO_HIGH = auto()  # It is not below the bot's own highest role.


class RoleReport(NamedTuple):
    name: str = ""  # The role's name in Discord.
    give_problem: RoleProblem | None = None  # Why it cannot be given.
    removal_problem: RoleProblem | None = None  # Why it cannot be taken back.
    unsafe_permissions: tuple[str, ...] = ()  # What makes it `POWERFUL`, by discord.py's names.
    channel_id: int | None = None  # The channel that grants those, unless the role itself does.


class Prize(NamedTuple):
    guild_id: int
    role_id: int | None = None  # The role that admins have chosen as the prize.
    # The last season's winner. None if they may not be named, because the role would identify them.
    winner_id: int | None = None
    holder_id: int | None = None  # Who has been, or is being, given a role.
    held_role_id: int | None = None  # That role. It differs if admins have since chosen another.
    is_given: bool = False  # False until Discord has confirmed that the holder got the role.

    @property
    def wanted(self) -> tuple[int, int] | None:
        """The ids of the user who should have a role, and of that role."""
        return (self.winner_id, self.role_id) if self.winner_id and self.role_id else None

    @property
    def held(self) -> tuple[int, int] | None:
        """The ids of the user who has been, or is being, given a role, and of that role."""
        return (self.holder_id, self.held_role_id) if self.holder_id and self.held_role_id else None

    @property
    def is_owed(self) -> bool:
        """Whether there is a winner who is not known to have the role."""
        return bool(self.wanted) and not (self.held == self.wanted and self.is_given)


_WINNER_NAME = names.shown_name_sql("winners.user_id", "winners.guild_id", "winners.guild_id")
_SELECT = f"""
    SELECT guild_id, role_id, (
        SELECT user_id FROM winners
        WHERE guild_id = prize_roles.guild_id AND season = (SELECT max(season) FROM closed_seasons)
            AND {_WINNER_NAME} IS NOT NULL
    ) AS winner_id, user_id AS holder_id, held_role_id, is_given FROM prize_roles
"""


async def read(db: Database, guild_id: int) -> Prize:
    rows = await db.look_up(f"{_SELECT} WHERE guild_id = ?", guild_id)
    return Prize(**rows[0]) if rows else Prize(guild_id)


async def servers_to_check(db: Database) -> list[int]:
    """Return the servers that have a role to give, to check or to take back."""
    with_prize = [Prize(**row) for row in await db.search(_SELECT)]
    with_former: list[int] = await db.search_column("SELECT guild_id FROM former_prize_holders")
    ids = {prize.guild_id for prize in with_prize if prize.wanted or prize.held}
    return sorted(ids.union(with_former))


async def former_holders(db: Database, guild_id: int) -> list[tuple[int, int]]:
    """Return the user's id and the role's id for each role that is still to be taken back."""
    sql = "SELECT user_id, role_id FROM former_prize_holders WHERE guild_id = ?"
    return [(row["user_id"], row["role_id"]) for row in await db.look_up(sql, guild_id)]


def set_role(guild_id: int, role_id: int | None) -> list[Statement]:
    sql = """
        INSERT INTO prize_roles (guild_id, role_id) VALUES (?1, ?2)
        ON CONFLICT DO UPDATE SET role_id = ?2
    """
    server = "INSERT OR IGNORE INTO servers (guild_id) VALUES (?)"
    return [(server, (guild_id,)), (sql, (guild_id, role_id))]


def set_held(guild_id: int, held: tuple[int, int] | None, *, is_given: bool = False) -> Statement:
    """Record the holder as a user's id and a role's id, or with None that there is none."""
    sql = "UPDATE prize_roles SET user_id = ?, held_role_id = ?, is_given = ? WHERE guild_id = ?"
    return sql, (*(held or (None, None)), is_given, guild_id)


def retire_holder(guild_id: int) -> list[Statement]:
    """Make the present holder a former one, whose role is to be taken back."""
    sql = """
        INSERT OR IGNORE INTO former_prize_holders (guild_id, user_id, role_id)
        SELECT guild_id, user_id, held_role_id FROM prize_roles WHERE guild_id = ? AND user_id
    """
    return [(sql, (guild_id,)), set_held(guild_id, None)]


def forget_former(guild_id: int, held: tuple[int, int]) -> Statement:
    """Stop trying to take back a role. `held` is the user's id and the role's id."""
    sql = "DELETE FROM former_prize_holders WHERE guild_id = ? AND user_id = ? AND role_id = ?"
    return sql, (guild_id, *held)
