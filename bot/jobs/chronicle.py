"""Posts each server's chronicle: once a tick, and only where there is a channel and news."""

import logging

from bot.clock import Clock, Millis
from bot.screens.community.chronicle import NAMED, Chronicle, chronicle_post
from bot.servers import Servers
from db import deeds, servers
from db.boards import Board
from db.database import Database
from db.problem import Problem
from db.servers import Server
from db.uptime import Tick
from db.writer import Statement
from game.content import Content

log = logging.getLogger(__name__)


class Chronicler:
    def __init__(self, db: Database, clock: Clock, content: Content, guilds: Servers) -> None:
        self._db, self._clock, self._content, self._servers = db, clock, content, guilds

    async def post_all(self, tick: Tick) -> None:
        """One at a time, far below the rate limit. A failure holds up no other server."""
        failed = 0
        for server in await servers.owed_a_chronicle(self._db, tick.began_at):
            try:
                await self._db.write(await self._post(server, tick))
            except Exception:
                log.warning(
                    "The chronicle of server %d did not go out", server.guild_id, exc_info=True
                )
                failed += 1
        if failed:
            raise Problem(f"{failed} chronicles did not go out.", "They will be tried again.")

    async def _post(self, server: Server, tick: Tick) -> Statement:
        now = self._clock.now()
        news = await self._gather(server, now)
        if news.has_news and server.channel_id:
            nonce = f"{server.guild_id:x}-{tick.date.replace('-', '')}"
            if not await self._servers.post(
                server.channel_id, chronicle_post(self._content, news), nonce
            ):
                log.warning("Server %d has shut its chronicle channel to the bot", server.guild_id)
                return servers.lose_channel(server.guild_id)
        return servers.chronicled(server.guild_id, now)

    async def _gather(self, server: Server, now: Millis) -> Chronicle:
        guild_id, since = server.guild_id, server.chronicled_at
        leaders = {board: (await self._servers.board(guild_id, board)).rows for board in Board}
        return Chronicle(
            *await deeds.in_server(self._db, guild_id, since, now, deaths=True, limit=NAMED),
            *await deeds.in_server(self._db, guild_id, since, now, deaths=False, limit=NAMED),
            records={
                board: rows[0] for board, rows in leaders.items() if rows and rows[0].at > since
            },
            top=leaders[Board.DAYS][:5],
        )
