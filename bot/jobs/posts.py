"""The job that sends and edits posts, which are the bot's messages in servers' channels.

A post's subject may change faster than Discord allows edits. So a change only commits a request
(`db.posts.request`). The message is built as it is sent, and many changes cost one edit.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from time import monotonic, thread_time
from typing import NamedTuple
from zlib import crc32

from bot.clock import HOUR_MS, MINUTE_MS, Clock, Millis
from bot.screens.community import posts as post_screens
from bot.screens.community.posts import Permission
from bot.screens.kit.screen import Screen
from bot.sending import failures
from bot.sending.failures import CHANNEL_CLOSED, REQUEST_ERRORS, Backoff, Code, code_of
from bot.sending.sender import Sender, Throttle, no_throttle, without_file
from db import posts
from db.database import Database
from db.posts import DuePost
from db.writer import NotSaved, Statement

REQUESTS_PER_SECOND = 8  # A small share of Discord's limit of 50, so that a DM never waits.
MAX_ACTIVE = 8  # How many posts are worked on at once.
SLOW_AFTER_SECONDS = 2.0  # A slower post stops counting towards `MAX_ACTIVE`.
MAX_IN_FLIGHT = 256  # This includes slow posts. Each holds its picture in memory.
EDIT_INTERVAL_MS = MINUTE_MS  # Between two edits of one message.
RECHECK_MS = 10 * MINUTE_MS  # How often to see whether the bot may now post embeds.
MAX_ATTEMPTS = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Post:
    screen: Screen  # Anyone can press its buttons, and gets a private reply.
    is_final: bool = False  # If so, it is never edited again and leaves the queue.


# Builds a post from a server id and the post's number. Returning None withdraws the post.
Composer = Callable[[int, int], Awaitable[Post | None]]


class _InFlight(NamedTuple):
    task: asyncio.Task[None]
    began_at: float  # In monotonic seconds.


class Posts:
    def __init__(
        self, sender: Sender, db: Database, clock: Clock, composers: Mapping[str, Composer]
    ) -> None:
        self._sender, self._db, self._clock, self._composers = sender, db, clock, composers
        self._backoff = Backoff(clock)
        self._in_flight: dict[int, _InFlight] = {}  # By channel id: one post at a time in each.
        self._rate_lock = asyncio.Lock()

    async def next_due_at(self) -> Millis | None:
        moment = await posts.next_due_at(self._db)
        # Never 0, which the scheduler would take to mean that nothing is due.
        return None if moment is None else max(moment, self._backoff.until, 1)

    async def send_paced(self) -> None:
        """Send due posts within the rate limit, in one task per channel."""
        try:
            while not self._backoff.is_waiting:
                began = thread_time()
                busy = set(self._in_flight)  # Copied first: one may finish during the read.
                for post in await posts.due(self._db, self._clock.now(), self._free_slots(), busy):
                    if post.channel_id not in self._in_flight:
                        task = asyncio.create_task(self._send_and_record(post))
                        self._in_flight[post.channel_id] = _InFlight(task, monotonic())
                if not (tasks := [sending.task for sending in self._in_flight.values()]):
                    return
                await asyncio.wait(tasks, timeout=1, return_when="FIRST_COMPLETED")
                # Posts that need no request would otherwise leave the commands no time.
                await asyncio.sleep(thread_time() - began)
        except asyncio.CancelledError:
            for sending in self._in_flight.values():
                sending.task.cancel()
            raise

    async def send_unpaced(self) -> None:
        """Send due posts one by one with no rate limit, for tests and the demo."""
        now = self._clock.now()
        while not self._backoff.is_waiting and (due := await posts.due(self._db, now, 1)):
            await self._db.write(*await self._attempt(due[0], no_throttle))

    def _free_slots(self) -> int:
        recently = monotonic() - SLOW_AFTER_SECONDS
        active = sum(sending.began_at > recently for sending in self._in_flight.values())
        return min(MAX_ACTIVE - active, MAX_IN_FLIGHT - len(self._in_flight))

    async def _send_and_record(self, post: DuePost) -> None:
        try:
            await self._db.write(*await self._attempt(post, self._throttle))
        except NotSaved:
            self._backoff.failed()
        finally:
            del self._in_flight[post.channel_id]

    async def _throttle(self) -> None:
        async with self._rate_lock:
            await asyncio.sleep(1 / REQUESTS_PER_SECOND)

    async def _attempt(self, post: DuePost, throttle: Throttle) -> list[Statement]:
        """Try to send or edit a post, and return the writes that record the outcome."""
        is_closing = post.kind == posts.CLOSING
        wait = min(EDIT_INTERVAL_MS << post.attempts, HOUR_MS)
        retry = posts.mark_attempt(post, self._clock.now() + wait)  # SQL that schedules a retry.
        try:
            return await (self._close if is_closing else self._deliver)(post, retry, throttle)
        except NotSaved:
            raise
        except REQUEST_ERRORS as error:
            if is_closing and code_of(error) in CHANNEL_CLOSED:
                return [posts.drop(post)]
            if code_of(error) in CHANNEL_CLOSED:
                log.warning("Server %d has shut its chronicle channel to the bot", post.guild_id)
                return [posts.mark_channel_lost(post)]
            log.warning("A post in server %d did not go out: %s", post.guild_id, error)
            if failures.risks_ip_ban(error):
                self._backoff.failed()
            if (retry_after := failures.retry_after(error)) > wait:
                retry = posts.mark_attempt(post, self._clock.now() + retry_after)
        except Exception:
            log.exception("A post for server %d could not be made", post.guild_id)
        if post.attempts >= MAX_ATTEMPTS:
            return [posts.drop(post), *posts.queue_closing_edit(post)]
        return [retry]

    async def _deliver(
        self, post: DuePost, retry: Statement, throttle: Throttle
    ) -> list[Statement]:
        composed = await self._composers[post.kind](post.guild_id, post.number)
        if composed is None:
            return [posts.drop(post), *posts.queue_closing_edit(post)]
        screen = self._as_permitted(post, composed.screen)
        checksum = _checksum(screen)
        # Without embeds, check again later: no event says that the permission was granted.
        again = posts.request(post.guild_id, post.kind, post.number, self._clock.now() + RECHECK_MS)
        recheck = [] if screen.embeds else [again]
        if post.message_id and checksum == post.digest and not post.attempts:
            if composed.is_final:
                return [posts.drop(post)]
            return [posts.mark_unchanged(post), *recheck]
        await self._db.write(retry)  # Stored first, in case the bot stops during the request.
        edit_error = await self._edit(post, screen, throttle)
        if post.message_id and not edit_error:
            message_id = post.message_id
        else:
            message_id = await self._publish(post, screen, throttle)
        self._backoff.succeeded()
        closings = posts.queue_closing_edit(post) if edit_error == Code.THREAD_ARCHIVED else []
        if composed.is_final:
            return [posts.drop(post), *closings]
        # On a retry, Discord may return the first attempt's message, whose content is older.
        is_current = message_id == post.message_id or not post.attempts
        next_edit_at = self._clock.now() + EDIT_INTERVAL_MS
        sent = posts.mark_sent(post, message_id, checksum if is_current else None, next_edit_at)
        return [*sent, *closings, *recheck]

    async def _close(self, post: DuePost, retry: Statement, throttle: Throttle) -> list[Statement]:
        """Blank out an abandoned message. Posting in an archived thread reopens it for the edit."""
        await self._db.write(retry)
        if await self._edit(post, post_screens.closed_post(), throttle) == Code.THREAD_ARCHIVED:
            await self._publish(post, post_screens.reopening_post(), throttle)
            if await self._edit(post, post_screens.closed_post(), throttle):
                log.warning("A post in server %d could not be closed", post.guild_id)
        return [posts.drop(post)]

    def _as_permitted(self, post: DuePost, screen: Screen) -> Screen:
        """Leave out what the bot may not post: embeds vanish silently, and files cause errors."""
        lacking = self._sender.missing_permission(post.guild_id, post.channel_id)
        if lacking is Permission.EMBED:
            return post_screens.cannot_embed_post(screen)
        return without_file(screen) if lacking and screen.attachment else screen

    async def _edit(self, post: DuePost, screen: Screen, throttle: Throttle) -> int | None:
        """Edit the post's message, if any. Return an error code if a new message is needed."""
        try:
            if post.message_id:
                await self._sender.edit(post.channel_id, post.message_id, screen, throttle)
        except REQUEST_ERRORS as error:
            if code_of(error) not in (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED):
                raise
            return code_of(error)
        return None

    async def _publish(self, post: DuePost, screen: Screen, throttle: Throttle) -> int:
        """Send a new message and return its id. The nonce makes Discord ignore a repeat."""
        key = post.guild_id, post.kind, post.number
        identity = repr((*key, post.channel_id, post.message_id, post.channel_changes))
        nonce = blake2b(identity.encode(), digest_size=12).hexdigest()
        return await self._sender.send_new(post.channel_id, screen, nonce, throttle)


def _checksum(screen: Screen) -> int:
    """Hash the text and the buttons. A picture shows nothing that the text does not."""
    return crc32(repr(([embed.to_dict() for embed in screen.embeds], screen.rows)).encode())
