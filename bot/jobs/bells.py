"""Composes a bell's post, each time that the queue is about to send or edit it."""

from bot.jobs.posts import Post
from bot.screens.community import bell_post
from bot.servers import Servers
from bot.turns import ringing
from bot.turns.belfry import Belfry, Call
from db import bells
from db.database import Database


class BellPosts:
    def __init__(self, db: Database, belfry: Belfry, servers: Servers) -> None:
        self._db, self._belfry, self._servers = db, belfry, servers

    async def compose(self, guild_id: int, bell_id: int) -> Post | None:
        is_posted = await bells.is_posted(self._db, guild_id, ringing.POST, bell_id)
        if not is_posted and (rung := await bells.read(self._db, bell_id)):
            await self._servers.members.check(guild_id, rung.user_id)  # No event tells of a leaver.
        heard = await self._belfry.listen(bell_id, guild_id)
        if isinstance(heard, Call):
            return Post(bell_post.ringing(heard))
        if not is_posted:
            return None
        # Until its end is stored, an answer that was on its way can still set it ringing again.
        return Post(bell_post.over(heard), is_final=heard is None or heard.outcome is not None)
