"""Delivers notices by DM: each once, only while it is true, and within Discord's rate limit."""

import asyncio
import logging

from bot.clock import HOUR_MS, Clock, Millis
from bot.screens.player.notices import notice_dm
from bot.sending.backoff import Backoff, wait_after
from bot.sending.failures import (
    INBOX_CLOSED,
    UNREACHABLE,
    Code,
    asked_wait,
    code_of,
    counts_against_host,
)
from bot.sending.sender import Sender
from bot.turns import alarms
from bot.turns.news import News, add_unread
from bot.turns.turns import Turns
from db import notices, players
from db.database import Database
from db.notices import Delivery, Notice
from db.writer import NotSaved, Statement

DMS_PER_SECOND = 16
"""A first DM takes two requests. Discord allows 50 a second, and the boards need some too."""
AT_ONCE = 40
ATTEMPTS = 1200
"""With a wait of a minute, 20 hours of trying."""

log = logging.getLogger(__name__)


class Outbox:
    def __init__(self, sender: Sender, db: Database, clock: Clock, turns: Turns) -> None:
        self._sender, self._db, self._clock, self._turns = sender, db, clock, turns
        self._backoff = Backoff(clock)
        self._sending: dict[int, asyncio.Task[None]] = {}
        """By player, so that each gets their notices in order and a slow one holds up nobody."""

    async def next_at(self) -> Millis | None:
        moment = await notices.next_send_at(self._db)
        return moment and max(moment, self._backoff.until)

    async def send_paced(self) -> None:
        while not self._backoff.is_resting:
            busy = set(self._sending)  # Taken before the read, which may not show their outcome.
            due = await notices.to_send(self._db, self._clock.now(), AT_ONCE, busy)
            if not due or len(busy) >= AT_ONCE:
                return
            for notice in due:
                if notice.user_id not in busy and not self._backoff.is_resting:
                    busy.add(notice.user_id)
                    self._sending[notice.user_id] = asyncio.create_task(self._send_apart(notice))
                    await asyncio.sleep(1 / DMS_PER_SECOND)

    async def send_all(self) -> None:
        now = self._clock.now()
        while not self._backoff.is_resting and (due := await notices.to_send(self._db, now, 1)):
            await self._db.write(*await self._attempt(due[0]))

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
                    return await self._db.write(*outcome)
                except NotSaved:
                    await asyncio.sleep(10)
        finally:
            del self._sending[notice.user_id]

    async def _attempt(self, notice: Notice) -> list[Statement]:
        """Try once, and return what is to be stored about it."""
        wait = wait_after(notice.attempts)
        try:
            return await self._deliver(notice)
        except UNREACHABLE as error:
            # A stored channel is no longer ours once the host moves to another application.
            if code_of(error) in (Code.UNKNOWN_CHANNEL, Code.MISSING_ACCESS):
                return [players.set_dm_channel(notice.user_id, None), *self._later(notice, wait)]
            if code_of(error) in INBOX_CLOSED:
                return [players.set_dms_closed(notice.user_id, closed=True), *_undelivered(notice)]
            log.warning("Notice %d did not go out: %s", notice.id, error)
            if counts_against_host(error) or asked_wait(error):
                self._backoff.failed()
            return self._later(notice, max(wait, asked_wait(error)))
        except Exception:
            log.exception("Notice %d could not be made", notice.id)
            return self._later(notice, HOUR_MS)

    async def _deliver(self, notice: Notice) -> list[Statement]:
        turn = await self._turns.peek(notice.user_id)
        if turn is None or not alarms.is_still_true(notice, turn.game):
            return [notices.settle(notice, Delivery.OVERTAKEN)]
        if not alarms.KINDS[notice.kind].is_wanted(turn.game):
            return [notices.settle(notice, Delivery.MUTED)]
        inbox = await players.inbox(self._db, notice.user_id)
        if inbox.closed:
            return _undelivered(notice)
        if inbox.channel_id is None:
            return self._later(notice, wait_after(0))
        if snapshot := await notices.snapshot(self._db, notice):
            turn = self._turns.as_they_fell(turn, snapshot, notice.at)
        screen, nonce = notice_dm(notice, turn), f"{notice.id:x}-{notice.at:x}"
        await self._sender.post(inbox.channel_id, screen, notice.user_id, nonce)
        self._backoff.succeeded()
        return [notices.settle(notice, Delivery.SENT)]

    def _later(self, notice: Notice, wait: Millis) -> list[Statement]:
        if notice.attempts + 1 >= ATTEMPTS:
            return _undelivered(notice)
        return [notices.retry(notice, self._clock.now() + wait)]


def _undelivered(notice: Notice) -> list[Statement]:
    news = News(undelivered=[notice.kind])
    return [
        notices.settle(notice, Delivery.UNDELIVERED),
        add_unread(notice.user_id, news, key=f"undelivered {notice.id}"),
    ]
