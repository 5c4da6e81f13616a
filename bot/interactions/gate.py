"""The gate that every interaction passes. One that is turned away has changed nothing."""

import asyncio
from contextlib import suppress

from discord import InteractionType

from bot.clock import Clock
from bot.flood import FloodLimit
from bot.interactions import blocking
from bot.interactions.absence import Absence
from bot.interactions.reply import Interaction, Reply
from bot.screens.kit.screen import Screen
from bot.screens.problems import trouble
from bot.sending import internals
from bot.sending.reach import Reach
from bot.sending.sender import Sender
from bot.servers import Servers
from bot.settings import Settings

AT_WORK = 64
"""Commands worked on at once: enough to share commits, and few enough to keep memory flat."""
WAITING = 448
"""More would hardly be reached within the patience, and each holds memory while it waits."""
PATIENCE_SECONDS = 1.2
"""A command that has found no room by then is shed, while the others can still be answered."""


class Gate:
    def __init__(
        self, settings: Settings, clock: Clock, servers: Servers, sender: Sender, reach: Reach
    ) -> None:
        self._clock, self._servers, self._sender, self._reach = clock, servers, sender, reach
        self._limit = settings.flood_burst, settings.flood_rate
        self._commands = FloodLimit(*self._limit)
        self._typing = FloodLimit(settings.flood_burst * 2, settings.flood_rate * 5)
        self._apologies = FloodLimit(burst=20, per_second=10)
        self._room = asyncio.Semaphore(AT_WORK)
        self._under_way: set[Reply] = set()
        self._absence = Absence()
        self._is_shut = False

    async def admit(self, interaction: Interaction) -> bool:
        user_id, now = interaction.user.id, self._clock.now()
        if handler := asyncio.current_task():
            handler.add_done_callback(lambda _: _tidy_up(interaction))
        if interaction.type is InteractionType.autocomplete:
            return not (self._is_shut or self._room.locked()) and self._typing.allows(user_id, now)
        reply = Reply(interaction, self._servers, self._sender, self._reach)
        if self._is_shut:
            return await _turn_away(interaction, trouble.restarting())
        if not self._commands.allows(user_id, now):
            return await _turn_away(interaction, trouble.too_fast(*self._limit))
        if refusal := blocking.refusal(interaction):
            return await _turn_away(interaction, refusal)
        reply.note = self._absence.note(interaction, now)
        self._under_way.add(reply)
        reply.on_close.append(lambda _: self._under_way.discard(reply))
        if not await self._find_room(reply):
            # Telling them all would take the time that the others need.
            says_so = self._apologies.allows(0, self._clock.now())
            return await _turn_away(interaction, trouble.busy() if says_so else None)
        reply.on_sending.append(self._room.release)
        return await reply.can_be_answered(interaction) or await _turn_away(interaction, None)

    async def shut(self, within_seconds: float) -> None:
        """Turn new commands away, and wait for those under way."""
        self._is_shut = True
        with suppress(TimeoutError):
            async with asyncio.timeout(within_seconds):
                while self._under_way:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)

    async def _find_room(self, reply: Reply) -> bool:
        if not self._room.locked():
            return await self._room.acquire()
        if reply.is_fresh and len(self._under_way) <= AT_WORK + WAITING:
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    return await self._room.acquire()
        return False


def _tidy_up(interaction: Interaction) -> None:
    """However its handler ends, it gives back its room and its memory."""
    if reply := interaction.extras.get("reply"):
        reply.close()
    internals.let_go(interaction)


async def _turn_away(interaction: Interaction, why: Screen | None) -> bool:
    reply = Reply.to(interaction)
    if why:
        await reply.send(interaction, why)
    reply.close()
    return False
