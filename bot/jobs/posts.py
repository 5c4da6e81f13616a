"""Sends and edits the bot's messages in servers' channels, all at one pace.

A feature commits `db.posts.request` with its change, and gives `Posts` a composer for its kind. The
message is composed only as it is sent, so any number of changes cost one edit.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from time import thread_time
from zlib import crc32

from bot.clock import HOUR_MS, MINUTE_MS, Clock
from bot.screens.kit.screen import Screen
from bot.sending.backoff import Backoff
from bot.sending.failures import CHANNEL_SHUT, UNREACHABLE, Code, code_of, counts_against_host
from bot.sending.sender import Pace, Sender, without_file
from db import posts, servers
from db.database import Database
from db.posts import Owed
from db.writer import NotSaved, Statement

REQUESTS_PER_SECOND = 8
"""What DMs, their opening and the boards leave of Discord's 50, so that a DM never waits."""
AT_ONCE = 8
REST = MINUTE_MS
"""Between two edits of one message."""
ATTEMPTS = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Post:
    screen: Screen
    """Anyone can press its buttons, and is answered privately."""
    is_final: bool = False
    """It will not be edited again, and leaves the queue."""


Composer = Callable[[int, int], Awaitable[Post | None]]
"""From a server's id and the post's number. None leaves the channel as it is, for good."""


class Posts:
    def __init__(
        self, sender: Sender, db: Database, clock: Clock, composers: Mapping[str, Composer]
    ) -> None:
        self._sender, self._db, self._clock, self._composers = sender, db, clock, composers
        self._backoff = Backoff(clock)
        self._sending: dict[tuple[object, ...], asyncio.Task[None]] = {}
        self._turn = asyncio.Lock()

    async def next_at(self) -> int | None:
        moment = await posts.next_due_at(self._db)
        return None if moment is None else max(moment, self._backoff.until, 1)

    async def send_paced(self) -> None:
        """A slow channel holds up no other."""
        try:
            while not self._backoff.is_resting:
                began = thread_time()
                busy = set(self._sending)  # Taken before the read, which may not show their end.
                for post in await posts.due(self._db, self._clock.now(), AT_ONCE + len(busy)):
                    if post[:3] not in busy and len(self._sending) < AT_ONCE:
                        self._sending[post[:3]] = asyncio.create_task(self._send_apart(post))
                if not self._sending:
                    return
                await asyncio.wait(self._sending.values(), timeout=1, return_when="FIRST_COMPLETED")
                # Posts that need no request would otherwise leave the commands no time.
                await asyncio.sleep(thread_time() - began)
        except asyncio.CancelledError:
            for task in self._sending.values():
                task.cancel()
            raise

    async def send_all(self) -> None:
        now = self._clock.now()
        while not self._backoff.is_resting and (due := await posts.due(self._db, now, 1)):
            await self._db.write(await self._attempt(due[0], lambda: asyncio.sleep(0)))

    async def _send_apart(self, post: Owed) -> None:
        try:
            await self._db.write(await self._attempt(post, self._wait_for_a_turn))
        except NotSaved:
            self._backoff.failed()
        finally:
            del self._sending[post[:3]]

    async def _wait_for_a_turn(self) -> None:
        async with self._turn:
            await asyncio.sleep(1 / REQUESTS_PER_SECOND)

    async def _attempt(self, post: Owed, pace: Pace) -> Statement:
        """Try once, and return what is to be stored about it."""
        again = posts.attempt(post, self._clock.now() + min(REST << post.attempts, HOUR_MS))
        try:
            return await self._deliver(post, again, pace)
        except NotSaved:
            raise
        except UNREACHABLE as error:
            if code_of(error) in CHANNEL_SHUT:
                log.warning("Server %d has shut its chronicle channel to the bot", post.guild_id)
                return servers.lose_channel(post.guild_id)
            log.warning("A post in server %d did not go out: %s", post.guild_id, error)
            if counts_against_host(error):
                self._backoff.failed()
        except Exception:
            log.exception("A post for server %d could not be made", post.guild_id)
        return posts.drop(post) if post.attempts >= ATTEMPTS else again

    async def _deliver(self, post: Owed, again: Statement, pace: Pace) -> Statement:
        made = await self._composers[post.kind](post.guild_id, post.number)
        if made is None:
            return posts.drop(post)
        digest = _digest(made.screen)
        if post.message_id and digest == post.digest and not post.attempts:
            return posts.drop(post) if made.is_final else posts.unchanged(post)
        await self._db.write(again)
        message_id = await self._show(post, made.screen, pace)
        self._backoff.succeeded()
        if made.is_final:
            return posts.drop(post)
        # Discord may have answered a second try with the message of the first.
        is_sure = message_id == post.message_id or not post.attempts
        return posts.sent(post, message_id, digest if is_sure else None, self._clock.now() + REST)

    async def _show(self, post: Owed, screen: Screen, pace: Pace) -> int:
        """One that was deleted is sent anew."""
        if screen.attachment and not self._sender.may_attach(post.guild_id, post.channel_id):
            screen = without_file(screen)  # Asking anyway would count against the host.
        if post.message_id:
            try:
                await self._sender.edit(post.channel_id, post.message_id, screen, pace)
            except UNREACHABLE as error:
                if code_of(error) != Code.UNKNOWN_MESSAGE:
                    raise
            else:
                return post.message_id
        place = repr((*post[:3], post.channel_id, post.message_id))
        nonce = blake2b(place.encode(), digest_size=12).hexdigest()
        return await self._sender.publish(post.channel_id, screen, nonce, pace)


def _digest(screen: Screen) -> int:
    """All that a picture shows is in the text too."""
    return crc32(repr(([embed.to_dict() for embed in screen.embeds], screen.rows)).encode())
