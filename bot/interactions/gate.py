"""Admission control for every interaction: shutdown, rate limits, bans and load shedding.

An interaction that is rejected here has changed nothing.
"""

import asyncio
from contextlib import suppress

from discord import InteractionType

from bot.clock import Clock
from bot.flood import FloodLimit
from bot.interactions import bans
from bot.interactions.not_installed_note import NotInstalledNote
from bot.interactions.reply import Interaction, Reply
from bot.screens.kit.screen import Screen
from bot.screens.problems import bot_errors
from bot.sending import internals
from bot.sending.connectivity import Connectivity
from bot.sending.sender import Sender
from bot.servers import Servers
from bot.settings import Settings

MAX_ACTIVE = 64  # Enough commands at once to share commits, and few enough to keep memory flat.
MAX_WAITING = 448  # A longer queue would use memory for commands that would time out anyway.
MAX_WAIT_SECONDS = 1.2  # A command is then dropped, so that the others can be answered in time.


class Gate:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        servers: Servers,
        sender: Sender,
        reach: Connectivity,
    ) -> None:
        self._clock, self._servers, self._sender = clock, servers, sender
        self._connectivity = reach  # Whether replies are getting through to Discord.
        self._burst_and_rate = settings.flood_burst, settings.flood_rate
        self._command_limit = FloodLimit(*self._burst_and_rate)
        self._autocomplete_limit = FloodLimit(settings.flood_burst * 2, settings.flood_rate * 5)
        self._busy_reply_limit = FloodLimit(burst=20, per_second=10)
        self._slots = asyncio.Semaphore(MAX_ACTIVE)
        self._open_replies: set[Reply] = set()
        self._not_installed = NotInstalledNote()
        self._is_closed = False

    async def admit(self, interaction: Interaction) -> bool:
        """Wait for a free slot, and return whether the interaction's handler may run."""
        user_id, now = interaction.user.id, self._clock.now()
        if handler := asyncio.current_task():
            handler.add_done_callback(lambda _: _release(interaction))
        if interaction.type is InteractionType.autocomplete:
            has_capacity = not (self._is_closed or self._slots.locked())
            return has_capacity and self._autocomplete_limit.allows(user_id, now)
        reply = Reply(interaction, self._servers, self._sender, self._connectivity)
        if self._is_closed:
            return await _reject(interaction, bot_errors.restarting())
        if not self._command_limit.allows(user_id, now):
            return await _reject(interaction, bot_errors.too_fast(*self._burst_and_rate))
        if refusal := bans.refusal_screen(interaction):
            return await _reject(interaction, refusal)
        reply.note = self._not_installed.text_for(interaction, now)
        self._open_replies.add(reply)
        reply.on_close.append(lambda _: self._open_replies.discard(reply))
        if not await self._acquire_slot(reply):
            # Saying "busy" to every dropped command would itself add to the overload.
            may_reply = self._busy_reply_limit.allows(0, self._clock.now())
            return await _reject(interaction, bot_errors.busy() if may_reply else None)
        reply.on_work_done.append(self._slots.release)
        return await reply.can_be_answered(interaction) or await _reject(interaction, None)

    async def close(self, within_seconds: float) -> None:
        """Reject all new commands, and wait up to `within_seconds` for those in progress."""
        self._is_closed = True
        with suppress(TimeoutError):
            async with asyncio.timeout(within_seconds):
                while self._open_replies:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)

    async def _acquire_slot(self, reply: Reply) -> bool:
        if not self._slots.locked():
            return await self._slots.acquire()
        if reply.is_surely_in_time and len(self._open_replies) <= MAX_ACTIVE + MAX_WAITING:
            with suppress(TimeoutError):
                async with asyncio.timeout(MAX_WAIT_SECONDS):
                    return await self._slots.acquire()
        return False


def _release(interaction: Interaction) -> None:
    """Free the interaction's slot and memory, however its handler ended."""
    if reply := interaction.extras.get("reply"):
        reply.close()
    internals.break_reference_cycle(interaction)


async def _reject(interaction: Interaction, message: Screen | None) -> bool:
    """Send `message`, if any, and return False for `admit` to pass on."""
    reply = Reply.to(interaction)
    if message:
        await reply.send(interaction, message)
    reply.close()
    return False
