"""The rule for showing a player's name on any page or post. Only `for_admins` is exempt.

A player can have two kinds of name. Their name in a server is shown in that server only. Their
public name, if they chose to have one, is shown on the global board, wherever that is read.
Neither is shown while the player has chosen private replies, or in a server whose admins have
hidden them from its boards or banned them (the table `blocks`).
"""

from collections.abc import Iterable

from db.database import Database, as_json

EVERYWHERE = 0  # Used in place of a server's id, for the global board or a ban in every server.


def shown_name_sql(user_id: str, scope: str, read_in: str, known: str = "NULL") -> str:
    """Return an SQL expression for the name to show, which is NULL if none may be.

    Each argument is an SQL expression, in which any column must be given with its table. `scope`
    is the server whose name for the player is wanted, or `EVERYWHERE` for the public name.
    `read_in` is the server where it will be read, or NULL. `known` is a name that Discord has just
    given, to be shown instead of the stored one.
    """
    return f"""(
        SELECT coalesce({known}, CASE {scope}
            WHEN {EVERYWHERE} THEN named.public_name
            WHEN {read_in} THEN {_member_name_sql(user_id, scope)}
        END)
        FROM players AS named
        WHERE named.user_id = {user_id} AND NOT named.private
            AND NOT {_is_hidden_sql(user_id, read_in)}
    )"""


def _member_name_sql(user_id: str, guild_id: str) -> str:
    return f"""(
        SELECT nullif(member.name, '') FROM members AS member
        WHERE member.user_id = {user_id} AND member.guild_id = {guild_id}
    )"""


def _is_hidden_sql(user_id: str, guild_id: str) -> str:
    return f"""EXISTS (
        SELECT 1 FROM hidden WHERE hidden.user_id = {user_id} AND hidden.guild_id = {guild_id}
        UNION ALL SELECT 1 FROM blocks
        WHERE blocks.user_id = {user_id} AND blocks.guild_id IN ({EVERYWHERE}, {guild_id})
    )"""


async def of_player(
    db: Database, user_id: int, read_in: int | None, known: str | None = None
) -> str | None:
    """Return `known` or the player's name in `read_in`, else their public name, if allowed."""
    here = shown_name_sql("?1", "?2", "?2", "?3")
    public = shown_name_sql("?1", f"{EVERYWHERE}", "?2")
    return await db.look_up_value(f"SELECT coalesce({here}, {public})", user_id, read_in, known)


async def of_members(db: Database, guild_id: int, user_ids: Iterable[int]) -> dict[int, str]:
    """Return the members' names in a server by user id, leaving out any that may not be shown."""
    name = shown_name_sql("ids.value", "?1", "?1")
    sql = f"SELECT ids.value AS user_id, {name} AS name FROM json_each(?2) AS ids"
    rows = await db.search(sql, (guild_id, as_json(user_ids)))
    return {row["user_id"]: row["name"] for row in rows if row["name"]}


async def is_hidden(db: Database, user_id: int, guild_id: int) -> bool:
    """Whether the player is hidden or banned in the server."""
    return bool(await db.look_up_value(f"SELECT {_is_hidden_sql('?1', '?2')}", user_id, guild_id))


async def for_admins(db: Database, user_id: int, guild_id: int) -> str | None:
    """Return the name despite the rule, for the admins' private list of hidden and banned users."""
    sql = f"""
        SELECT coalesce({_member_name_sql("?1", "?2")}, public_name) FROM players WHERE user_id = ?1
    """
    return await db.look_up_value(sql, user_id, guild_id)
