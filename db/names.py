"""What a player may be called in a server."""

from db.database import Database


async def is_hidden(db: Database, user_id: int, guild_id: int) -> bool:
    """A block hides too."""
    sql = """
        SELECT 1 FROM hidden WHERE user_id = ?1 AND guild_id = ?2
        UNION ALL SELECT 1 FROM blocks WHERE user_id = ?1 AND guild_id IN (0, ?2)
    """
    return bool(await db.look_up(sql, user_id, guild_id))


async def on_record(db: Database, user_id: int, guild_id: int | None) -> str | None:
    """Their name in the server, or else the one that they chose to show everywhere."""
    sql = """
        SELECT coalesce(
            (SELECT name FROM members WHERE user_id = ?1 AND guild_id = ?2),
            (SELECT public_name FROM players WHERE user_id = ?1)
        )
    """
    name: str | None = (await db.look_up(sql, user_id, guild_id))[0][0]
    return name
