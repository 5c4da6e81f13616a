"""Builds the post for a bell: a call for help. Each answer delays the ringer's in-game death."""

from bot.jobs.posts import Post
from bot.screens.community import bell_post
from bot.servers import Servers
from bot.turns import own_bell
from bot.turns.bell_answers import BellAnswers, RingingBell
from db import bells
from db.database import Database


class BellPosts:
    def __init__(self, db: Database, bell_answers: BellAnswers, servers: Servers) -> None:
        self._db, self._bell_answers, self._servers = db, bell_answers, servers

    async def compose(self, guild_id: int, bell_id: int) -> Post | None:
        """Build the post, or return None if the bell stopped before it was ever posted."""
        is_posted = await bells.is_posted(self._db, guild_id, own_bell.POST_KIND, bell_id)
        if not is_posted and (stored := await bells.read(self._db, bell_id)):
            # This bot is not told who leaves, so update the stored member before naming the ringer.
            await self._servers.members.check(guild_id, stored.user_id)
        bell = await self._bell_answers.read_bell(bell_id, guild_id)
        if isinstance(bell, RingingBell):
            return Post(bell_post.ringing_post(bell))
        if not is_posted:
            return None
        # Until the outcome is stored, a late answer can still set the bell ringing again.
        return Post(bell_post.ended_post(bell), is_final=bell is None or bell.outcome is not None)
