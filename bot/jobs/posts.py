"""Sends and edits the bot's messages in servers' channels, all at one pace.

A feature commits `db.posts.request` with its change, and gives `Posts` a composer for its kind. The
message is composed only as it is sent, so any number of changes cost one edit.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from time import monotonic, thread_time
from typing import NamedTuple
from zlib import crc32

from bot.clock import HOUR_MS, MINUTE_MS, Clock
from bot.screens.community import posts as notes
from bot.screens.community.posts import Permission
from bot.screens.kit.screen import Screen
from bot.sending.backoff import Backoff
from bot.sending.failures import (
    CHANNEL_SHUT,
    UNREACHABLE,
    Code,
    asked_wait,
    code_of,
    counts_against_host,
)
from bot.sending.sender import Pace, Sender, without_file
from db import posts
from db.database import Database
from db.posts import Owed
from db.writer import NotSaved, Statement

REQUESTS_PER_SECOND = 8
"""What DMs, their opening and the boards leave of Discord's 50, so that a DM never waits."""
AT_ONCE = 8
SLOW_AFTER_SECONDS = 2.0
"""A post that has taken this long stops counting towards `AT_ONCE`."""
MOST_UNDER_WAY = 256
"""Slow posts included. Each holds its picture in memory."""
REST = MINUTE_MS
"""Between two edits of one message."""
RECHECK = 10 * MINUTE_MS
"""How often a post that lacks Embed Links is composed again. That makes no request."""
ATTEMPTS = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Post:
    screen: Screen
    """Anyone can press its buttons, and is answered privately."""
    is_final: bool = False
    """It will not be edited again, and leaves the queue."""


Composer = Callable[[int, int], Awaitable[Post | None]]
"""From a server's id and the post's number. None drops the post and closes its message."""


class _Sending(NamedTuple):
    task: asyncio.Task[None]
    began_at: float


class Posts:
    def __init__(
        self, sender: Sender, db: Database, clock: Clock, composers: Mapping[str, Composer]
    ) -> None:
        self._sender, self._db, self._clock, self._composers = sender, db, clock, composers
        self._backoff = Backoff(clock)
        self._sending: dict[int, _Sending] = {}
        """By channel, so that a channel gets its messages and edits in order."""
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
                for post in await posts.due(self._db, self._clock.now(), self._room(), busy):
                    if post.channel_id not in self._sending:
                        task = asyncio.create_task(self._send_apart(post))
                        self._sending[post.channel_id] = _Sending(task, monotonic())
                if not (tasks := [sending.task for sending in self._sending.values()]):
                    return
                await asyncio.wait(tasks, timeout=1, return_when="FIRST_COMPLETED")
                # Posts that need no request would otherwise leave the commands no time.
                await asyncio.sleep(thread_time() - began)
        except asyncio.CancelledError:
            for sending in self._sending.values():
                sending.task.cancel()
            raise

    async def send_all(self) -> None:
        now = self._clock.now()
        while not self._backoff.is_resting and (due := await posts.due(self._db, now, 1)):
            await self._db.write(*await self._attempt(due[0], lambda: asyncio.sleep(0)))

    def _room(self) -> int:
        """How many more posts may be started now."""
        recently = monotonic() - SLOW_AFTER_SECONDS
        prompt = sum(sending.began_at > recently for sending in self._sending.values())
        return min(AT_ONCE - prompt, MOST_UNDER_WAY - len(self._sending))

    async def _send_apart(self, post: Owed) -> None:
        try:
            await self._db.write(*await self._attempt(post, self._wait_for_a_turn))
        except NotSaved:
            self._backoff.failed()
        finally:
            del self._sending[post.channel_id]

    async def _wait_for_a_turn(self) -> None:
        async with self._turn:
            await asyncio.sleep(1 / REQUESTS_PER_SECOND)

    async def _attempt(self, post: Owed, pace: Pace) -> list[Statement]:
        """Try once, and return what is to be stored about it."""
        is_closing, wait = post.kind == posts.CLOSING, min(REST << post.attempts, HOUR_MS)
        again = posts.attempt(post, self._clock.now() + wait)
        try:
            return await (self._close if is_closing else self._deliver)(post, again, pace)
        except NotSaved:
            raise
        except UNREACHABLE as error:
            if is_closing and code_of(error) in CHANNEL_SHUT:
                return [posts.drop(post)]
            if code_of(error) in CHANNEL_SHUT:
                log.warning("Server %d has shut its chronicle channel to the bot", post.guild_id)
                return [posts.lose_channel(post)]
            log.warning("A post in server %d did not go out: %s", post.guild_id, error)
            if counts_against_host(error):
                self._backoff.failed()
            if asked_wait(error) > wait:
                again = posts.attempt(post, self._clock.now() + asked_wait(error))
        except Exception:
            log.exception("A post for server %d could not be made", post.guild_id)
        return [posts.drop(post), *posts.close(post)] if post.attempts >= ATTEMPTS else [again]

    async def _deliver(self, post: Owed, again: Statement, pace: Pace) -> list[Statement]:
        made = await self._composers[post.kind](post.guild_id, post.number)
        if made is None:
            return [posts.drop(post), *posts.close(post)]
        screen = self._as_permitted(post, made.screen)
        digest = _digest(screen)
        # Nothing else would bring it back once the permission is granted.
        later = posts.request(post.guild_id, post.kind, post.number, self._clock.now() + RECHECK)
        recheck = [] if screen.embeds else [later]
        if post.message_id and digest == post.digest and not post.attempts:
            return [posts.drop(post)] if made.is_final else [posts.unchanged(post), *recheck]
        await self._db.write(again)
        refusal = await self._edit(post, screen, pace)
        if post.message_id and not refusal:
            message_id = post.message_id
        else:
            message_id = await self._publish(post, screen, pace)
        self._backoff.succeeded()
        closings = posts.close(post) if refusal == Code.THREAD_ARCHIVED else []
        if made.is_final:
            return [posts.drop(post), *closings]
        # Discord may have answered a second try with the message of the first.
        is_sure = message_id == post.message_id or not post.attempts
        sent = posts.sent(post, message_id, digest if is_sure else None, self._clock.now() + REST)
        return [*sent, *closings, *recheck]

    async def _close(self, post: Owed, again: Statement, pace: Pace) -> list[Statement]:
        await self._db.write(again)
        if await self._edit(post, notes.closed(), pace) == Code.THREAD_ARCHIVED:
            await self._publish(post, notes.reopening(), pace)
            if await self._edit(post, notes.closed(), pace):
                log.warning("A post in server %d could not be closed", post.guild_id)
        return [posts.drop(post)]

    def _as_permitted(self, post: Owed, screen: Screen) -> Screen:
        """Discord would drop an embed silently, and count a refused file against the host."""
        lacking = self._sender.lacking(post.guild_id, post.channel_id)
        if lacking is Permission.EMBED:
            return notes.without_embeds(screen)
        return without_file(screen) if lacking and screen.attachment else screen

    async def _edit(self, post: Owed, screen: Screen, pace: Pace) -> int | None:
        """Edit the post's message, if it has one. Returns a refusal that a new message mends."""
        try:
            if post.message_id:
                await self._sender.edit(post.channel_id, post.message_id, screen, pace)
        except UNREACHABLE as error:
            if code_of(error) not in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED):
                raise
            return code_of(error)
        return None

    async def _publish(self, post: Owed, screen: Screen, pace: Pace) -> int:
        key = post.guild_id, post.kind, post.number
        place = repr((*key, post.channel_id, post.message_id, post.channel_changes))
        nonce = blake2b(place.encode(), digest_size=12).hexdigest()
        return await self._sender.publish(post.channel_id, screen, nonce, pace)


def _digest(screen: Screen) -> int:
    """All that a picture shows is in the text too."""
    return crc32(repr(([embed.to_dict() for embed in screen.embeds], screen.rows)).encode())
