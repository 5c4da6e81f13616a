"""The one rule for showing a player's name. Every page and post gets its names from here.

A player can have two kinds of name. Their name in a server is shown in that server only. Their
public name, if they chose to have one, is shown on the global board, wherever that is read.
Neither is shown while the player is private, or in a server that has hidden or blocked them.
"""

from collections.abc import Iterable

from pydantic_core import to_json

from db.database import Database

EVERYWHERE = 0
"""In place of a server's id: the global board, or a block by the host."""


def shown(user_id: str, scope: str, read_in: str, known: str = "NULL") -> str:
    """SQL for the name to show, or NULL for none.

    Each argument is an SQL expression, in which any column must be given with its table. `scope`
    is the server whose name for the player is wanted, or `EVERYWHERE` for the public name.
    `read_in` is the server where it will be read, or NULL. `known` is a name that Discord has just
    given, to be shown instead of the stored one.
    """
    return f"""(
        SELECT coalesce({known}, CASE {scope}
            WHEN {EVERYWHERE} THEN named.public_name
            WHEN {read_in} THEN {_in_server(user_id, scope)}
        END)
        FROM players AS named
        WHERE named.user_id = {user_id} AND NOT named.private AND NOT {_hidden(user_id, read_in)}
    )"""


def _in_server(user_id: str, guild_id: str) -> str:
    return f"""(
        SELECT nullif(member.name, '') FROM members AS member
        WHERE member.user_id = {user_id} AND member.guild_id = {guild_id}
    )"""


def _hidden(user_id: str, guild_id: str) -> str:
    return f"""EXISTS (
        SELECT 1 FROM hidden WHERE hidden.user_id = {user_id} AND hidden.guild_id = {guild_id}
        UNION ALL SELECT 1 FROM blocks
        WHERE blocks.user_id = {user_id} AND blocks.guild_id IN ({EVERYWHERE}, {guild_id})
    )"""


async def of_player(
    db: Database, user_id: int, read_in: int | None, known: str | None = None
) -> str | None:
    """For a page about one player: their name in the server, or else their public name."""
    sql = f"SELECT coalesce({shown('?1', '?2', '?2', '?3')}, {shown('?1', f'{EVERYWHERE}', '?2')})"
    name: str | None = (await db.look_up(sql, user_id, read_in, known))[0][0]
    return name


async def of_members(db: Database, guild_id: int, user_ids: Iterable[int]) -> dict[int, str]:
    """For a post in a server. Those who may not be named are left out."""
    sql = f"SELECT asked.value, {shown('asked.value', '?1', '?1')} FROM json_each(?2) AS asked"
    rows = await db.search(sql, (guild_id, to_json([*user_ids]).decode()))
    return {user_id: name for user_id, name in rows if name}


async def is_hidden(db: Database, user_id: int, guild_id: int) -> bool:
    """Whether the player is hidden or blocked in the server."""
    return bool((await db.look_up(f"SELECT {_hidden('?1', '?2')}", user_id, guild_id))[0][0])


async def for_admins(db: Database, user_id: int, guild_id: int) -> str | None:
    """The one exception to the rule: the admins' private list of the hidden and the blocked."""
    sql = f"""
        SELECT coalesce({_in_server("?1", "?2")}, public_name) FROM players WHERE user_id = ?1
    """
    return next((name for (name,) in await db.look_up(sql, user_id, guild_id)), None)
