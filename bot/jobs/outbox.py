"""Delivers notices by DM: each once, only while it is true, and within Discord's rate limit."""

import asyncio
import logging
from typing import TYPE_CHECKING

import discord

from bot.clock import HOUR_MS, SECOND_MS
from bot.screens.kit.screen import Screen
from bot.screens.player.notices import notice_dm
from bot.sending.failures import UNREACHABLE, Code, code_of, is_final
from bot.sending.message import parts
from bot.turns import alarms
from bot.turns.news import News, add_unread
from db import notices, players
from db.notices import Delivery, Notice
from db.writer import NotSaved, Statement

if TYPE_CHECKING:
    from bot.client import Mawbound

DMS_PER_SECOND = 16
"""A first DM takes two requests. Discord allows 50 a second, and the boards need some too."""
AT_ONCE = 40
FIRST_RETRY = 2 * SECOND_MS
ATTEMPTS = 30
"""With the wait doubling up to an hour, about 19 hours of trying."""

log = logging.getLogger(__name__)


class Outbox:
    def __init__(self, bot: "Mawbound") -> None:
        self._bot = bot
        self._sending: dict[int, asyncio.Task[None]] = {}
        """By player, so that each gets their notices in order and a slow one holds up nobody."""

    async def send_paced(self) -> None:
        while True:
            busy = set(self._sending)  # Taken before the read, which may not show their outcome.
            due = await notices.to_send(self._bot.db, self._bot.clock.now(), AT_ONCE, busy)
            if not due or len(busy) >= AT_ONCE:
                return
            for notice in due:
                if notice.user_id not in busy:
                    busy.add(notice.user_id)
                    self._sending[notice.user_id] = asyncio.create_task(self._send_apart(notice))
                    await asyncio.sleep(1 / DMS_PER_SECOND)

    async def send_all(self) -> None:
        now = self._bot.clock.now()
        while due := await notices.to_send(self._bot.db, now, AT_ONCE):
            for notice in due:
                await self._bot.db.write(*await self._attempt(notice))

    async def finish(self) -> None:
        """Give the DMs under way a moment. The nonce covers one that is cut off and sent again."""
        if tasks := list(self._sending.values()):
            _, late = await asyncio.wait(tasks, timeout=0.5)
            for task in late:
                task.cancel()

    async def _send_apart(self, notice: Notice) -> None:
        try:
            outcome = await self._attempt(notice)
            while True:  # Until the outcome is stored, this player is sent nothing again.
                try:
                    return await self._bot.db.write(*outcome)
                except NotSaved:
                    await asyncio.sleep(10)
        finally:
            del self._sending[notice.user_id]

    async def _attempt(self, notice: Notice) -> list[Statement]:
        """Try once, and return what is to be stored about it."""
        try:
            return await self._deliver(notice)
        except UNREACHABLE as error:
            # A stored channel is no longer ours once the host moves to another application.
            if code_of(error) in (Code.UNKNOWN_CHANNEL, Code.MISSING_ACCESS):
                return [players.set_dm_channel(notice.user_id, None), *self._later(notice)]
            if is_final(error):
                return [players.set_dms_closed(notice.user_id, closed=True), *_undelivered(notice)]
            log.warning("Notice %d did not go out: %s", notice.id, error)
        except Exception:
            log.exception("Notice %d could not be made", notice.id)
        return self._later(notice)

    async def _deliver(self, notice: Notice) -> list[Statement]:
        turn = await self._bot.turns.peek(notice.user_id)
        if turn is None or not alarms.is_still_true(notice, turn.game):
            return [notices.settle(notice, Delivery.OVERTAKEN)]
        if not alarms.is_wanted(notice.kind, turn.game):
            return [notices.settle(notice, Delivery.MUTED)]
        inbox = await players.inbox(self._bot.db, notice.user_id)
        if inbox.closed:
            return _undelivered(notice)
        if snapshot := await notices.snapshot(self._bot.db, notice):
            turn = self._bot.turns.as_they_fell(turn, snapshot, notice.at)
        await self._post(notice, inbox.channel_id, notice_dm(notice, turn))
        return [notices.settle(notice, Delivery.SENT)]

    async def _post(self, notice: Notice, channel_id: int | None, screen: Screen) -> None:
        if channel_id is None:
            channel_id = (await self._bot.create_dm(discord.Object(notice.user_id))).id
            await self._bot.db.write(players.set_dm_channel(notice.user_id, channel_id))
        channel = self._bot.get_partial_messageable(channel_id)
        await channel.send(**parts(screen, notice.user_id), nonce=f"{notice.id:x}-{notice.at:x}")

    def _later(self, notice: Notice) -> list[Statement]:
        if notice.attempts + 1 >= ATTEMPTS:
            return _undelivered(notice)
        wait = min(FIRST_RETRY << notice.attempts, HOUR_MS)
        return [notices.retry(notice, self._bot.clock.now() + wait)]


def _undelivered(notice: Notice) -> list[Statement]:
    news = News(undelivered=[notice.kind])
    return [
        notices.settle(notice, Delivery.UNDELIVERED),
        add_unread(notice.user_id, news, key=f"undelivered {notice.id}"),
    ]
