"""Posts each server's chronicle: once a tick, and only where there is a channel and news."""

import logging
from typing import TYPE_CHECKING

from bot.chronicle import NAMED, Chronicle
from bot.clock import Millis
from bot.screens.community.chronicle import chronicle_post
from db import deeds, servers
from db.boards import Board
from db.problem import Problem
from db.servers import Server
from db.uptime import Tick
from db.writer import Statement

if TYPE_CHECKING:
    from bot.client import Mawbound

log = logging.getLogger(__name__)


async def post_all(bot: "Mawbound", tick: Tick) -> None:
    """One at a time, which keeps far below the rate limit. A failure holds up no other server."""
    failed = 0
    for server in await servers.owed_a_chronicle(bot.db, tick.began_at):
        try:
            await bot.db.write(await _post(bot, server, tick))
        except Exception:
            log.warning("The chronicle of server %d did not go out", server.guild_id, exc_info=True)
            failed += 1
    if failed:
        raise Problem(f"{failed} chronicles did not go out.", "They will be tried again.")


async def _post(bot: "Mawbound", server: Server, tick: Tick) -> Statement:
    now = bot.clock.now()
    news = await _gather(bot, server, now)
    if news.has_news and server.channel_id:
        nonce = f"{server.guild_id:x}-{tick.date.replace('-', '')}"
        if not await bot.servers.post(server.channel_id, chronicle_post(bot.content, news), nonce):
            log.warning("Server %d has shut its chronicle channel to the bot", server.guild_id)
            return servers.lose_channel(server.guild_id)
    return servers.chronicled(server.guild_id, now)


async def _gather(bot: "Mawbound", server: Server, now: Millis) -> Chronicle:
    guild_id, since = server.guild_id, server.chronicled_at
    leaders = {board: (await bot.servers.board(guild_id, board)).rows for board in Board}
    return Chronicle(
        *await deeds.in_server(bot.db, guild_id, since, now, deaths=True, limit=NAMED),
        *await deeds.in_server(bot.db, guild_id, since, now, deaths=False, limit=NAMED),
        records={board: rows[0] for board, rows in leaders.items() if rows and rows[0].at > since},
        top=leaders[Board.DAYS][:5],
    )
