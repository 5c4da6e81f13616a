"""The end of a season: each server's winner is named once, however late."""

from bot import months
from bot.servers import Servers
from db import seasons
from db.boards import Contest
from db.database import Database


async def close_ended(db: Database, servers: Servers, unix: int) -> None:
    """Call once every run has been caught up to `unix`, so that no trial is still to be judged."""
    ended, closed = months.before(months.season_at(unix)), await seasons.last_closed(db)
    if closed == ended:
        return
    for season, guild_id in await seasons.contested(db, servers.pace, closed, ended):
        found = await servers.members.board(guild_id, Contest.SEASON, str(season))
        if found.rows:
            await db.write(*seasons.crown(season, found))
    await db.write(*seasons.close(ended))
