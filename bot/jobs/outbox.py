"""The job that sends notices, which are DMs such as a warning that a character is about to die.

A DM cannot be part of a transaction, and Discord may be down. So each notice is committed as a
row, and this job sends it once, if it is still true, with retries and within the rate limit.
"""

import asyncio
import logging

from bot.clock import HOUR_MS, Clock, Millis
from bot.screens.player.notices import notice_dm
from bot.sending import failures
from bot.sending.failures import INBOX_CLOSED, REQUEST_ERRORS, Backoff, Code, code_of, retry_delay
from bot.sending.sender import Sender
from bot.turns import notice_kinds
from bot.turns.news import News, add_unread
from bot.turns.turns import Turns
from db import notices, players
from db.database import Database
from db.notices import Delivery, Notice
from db.writer import NotSaved, Statement

DMS_PER_SECOND = 16  # Discord allows 50 requests a second, and a first DM takes two of them.
MAX_IN_FLIGHT = 40  # The size of a batch of DMs. No batch starts while this many are being sent.
MAX_ATTEMPTS = 1200  # That is about 20 hours, once retries have slowed to one a minute.

log = logging.getLogger(__name__)


class Outbox:
    def __init__(self, sender: Sender, db: Database, clock: Clock, turns: Turns) -> None:
        self._sender, self._db, self._clock, self._turns = sender, db, clock, turns
        self._backoff = Backoff(clock)
        # One task per user id, so each player's notices stay in order and delay nobody else's.
        self._in_flight: dict[int, asyncio.Task[None]] = {}

    async def next_due_at(self) -> Millis | None:
        moment = await notices.next_send_at(self._db)
        return moment and max(moment, self._backoff.until)

    async def send_paced(self) -> None:
        """Start sending the due notices in background tasks, within the rate limit."""
        while not self._backoff.is_waiting:
            busy = set(self._in_flight)  # Before the read, which may miss these tasks' results.
            due = await notices.to_send(self._db, self._clock.now(), MAX_IN_FLIGHT, busy)
            if not due or len(busy) >= MAX_IN_FLIGHT:
                return
            for notice in due:
                if notice.user_id not in busy and not self._backoff.is_waiting:
                    busy.add(notice.user_id)
                    task = asyncio.create_task(self._send_and_record(notice))
                    self._in_flight[notice.user_id] = task
                    await asyncio.sleep(1 / DMS_PER_SECOND)

    async def send_unpaced(self) -> None:
        """Send the due notices one by one with no rate limit, for tests and the demo."""
        now = self._clock.now()
        while not self._backoff.is_waiting and (due := await notices.to_send(self._db, now, 1)):
            await self._db.write(*await self._attempt(due[0]))

    async def finish(self) -> None:
        """Wait briefly for DMs in flight, then cancel them. A nonce makes a later resend safe."""
        if tasks := list(self._in_flight.values()):
            _, late = await asyncio.wait(tasks, timeout=0.5)
            for task in late:
                task.cancel()

    async def _send_and_record(self, notice: Notice) -> None:
        try:
            outcome = await self._attempt(notice)
            while True:  # Keep the player busy until this is stored, or the DM would repeat.
                try:
                    return await self._db.write(*outcome)
                except NotSaved:
                    await asyncio.sleep(10)
        finally:
            del self._in_flight[notice.user_id]

    async def _attempt(self, notice: Notice) -> list[Statement]:
        """Try to send a notice, and return the writes that record the outcome."""
        wait = retry_delay(notice.attempts)
        try:
            return await self._deliver(notice)
        except REQUEST_ERRORS as error:
            # Stored DM channels stop working if the host switches to another bot application.
            if code_of(error) in (Code.UNKNOWN_CHANNEL, Code.MISSING_ACCESS):
                forget_channel = players.set_dm_channel(notice.user_id, None)
                return [forget_channel, *self._retry_later(notice, wait)]
            if code_of(error) in INBOX_CLOSED:
                return [players.set_dms_closed(notice.user_id, closed=True), *_give_up(notice)]
            log.warning("Notice %d did not go out: %s", notice.id, error)
            if failures.risks_ip_ban(error) or failures.retry_after(error):
                self._backoff.failed()
            return self._retry_later(notice, max(wait, failures.retry_after(error)))
        except Exception:
            log.exception("Notice %d could not be made", notice.id)
            return self._retry_later(notice, HOUR_MS)

    async def _deliver(self, notice: Notice) -> list[Statement]:
        turn = await self._turns.peek(notice.user_id)
        if turn is None or not notice_kinds.is_still_true(notice, turn.game):
            return [notices.set_delivery(notice, Delivery.OUTDATED)]
        if not notice_kinds.NOTICE_KINDS[notice.kind].is_wanted(turn.game):
            return [notices.set_delivery(notice, Delivery.MUTED)]
        inbox = await players.inbox(self._db, notice.user_id)
        if inbox.closed:
            return _give_up(notice)
        if inbox.channel_id is None:  # Another job opens the DM channel.
            return self._retry_later(notice, retry_delay(0))
        if snapshot := await notices.snapshot(self._db, notice):  # The save as it was at a death.
            turn = self._turns.at_death(turn, snapshot, notice.at)
        screen, nonce = notice_dm(notice, turn), f"{notice.id:x}-{notice.at:x}"
        await self._sender.send_new(inbox.channel_id, screen, nonce, owner=notice.user_id)
        self._backoff.succeeded()
        return [notices.set_delivery(notice, Delivery.SENT)]

    def _retry_later(self, notice: Notice, wait: Millis) -> list[Statement]:
        if notice.attempts + 1 >= MAX_ATTEMPTS:
            return _give_up(notice)
        return [notices.retry(notice, self._clock.now() + wait)]


def _give_up(notice: Notice) -> list[Statement]:
    return [
        notices.set_delivery(notice, Delivery.UNDELIVERED),
        add_unread(notice.user_id, News(undelivered=[notice.kind]), key=f"undelivered {notice.id}"),
    ]
