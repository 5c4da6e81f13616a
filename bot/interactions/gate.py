"""Admission control for every interaction: shutdown, rate limits, bans and load shedding.

An interaction that is rejected here has changed nothing. A user whom the bot's host or a server's
admins have banned can still export or erase their data, change their settings, and manage a server.
"""

import asyncio
from collections import OrderedDict
from contextlib import suppress
from typing import Any

from discord import InteractionType

from bot.clock import DAY_MS, Clock, Millis
from bot.flood import FloodLimit
from bot.interactions import origin
from bot.interactions.registration import invite_link
from bot.interactions.reply import Interaction, Reply
from bot.interactions.services import services_of
from bot.routes import codec, navigation, player
from bot.routes.community import ServerAdminRoute
from bot.screens.kit.screen import Screen
from bot.screens.problems import bot_errors
from bot.sending import internals
from bot.sending.connectivity import Connectivity
from bot.sending.sender import Sender
from bot.servers import Servers
from bot.settings import Settings
from db.boards import EVERYWHERE

MAX_ACTIVE = 64  # Enough for database commits to be batched, and few enough to bound memory.
MAX_WAITING = 448  # A longer queue would use memory for commands that would time out anyway.
MAX_WAIT_SECONDS = 1.2  # A command that queues longer is dropped, so that others are in time.

_COMMANDS_WHEN_BANNED = "data", "settings", "server"
_DATA_ROUTES = player.Export, player.Forget, player.Keep
_DM_ROUTES = navigation.NoDms, player.ChooseDms, player.SetLead
_SETTINGS_ROUTES = navigation.Settings, player.SetBell, player.SetNamed, player.SetPrivate
_ROUTES_WHEN_BANNED = ServerAdminRoute, *_DATA_ROUTES, *_DM_ROUTES, *_SETTINGS_ROUTES

_COMMANDS_ALWAYS_NOTED = "help", "settings", "server", "top"
_NOTE_EVERY_MS = 7 * DAY_MS


class Gate:
    def __init__(
        self,
        settings: Settings,
        clock: Clock,
        servers: Servers,
        sender: Sender,
        connectivity: Connectivity,
    ) -> None:
        self._clock, self._servers, self._sender = clock, servers, sender
        self._connectivity = connectivity  # Whether replies are getting through to Discord.
        self._burst_and_rate = settings.flood_burst, settings.flood_rate
        self._command_limit = FloodLimit(*self._burst_and_rate)
        self._autocomplete_limit = FloodLimit(settings.flood_burst * 2, settings.flood_rate * 5)
        self._busy_reply_limit = FloodLimit(burst=20, per_second=10)  # Shared, under the key 0.
        self._slots = asyncio.Semaphore(MAX_ACTIVE)
        self._open_replies: set[Reply] = set()
        # When each user's week without `_not_installed_note` began, oldest first. The key is the
        # user alone, as nothing may be kept about a server that has not added the bot.
        self._noted_at: OrderedDict[int, Millis] = OrderedDict()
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
        banned_in = self._servers.bans.scope_of(user_id, origin.installed_guild_id(interaction))
        if banned_in is not None and not _is_allowed_when_banned(interaction):
            return await _reject(interaction, bot_errors.banned(everywhere=banned_in == EVERYWHERE))
        reply.note = self._not_installed_note(interaction, now)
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

    def _not_installed_note(self, interaction: Interaction, now: Millis) -> str:
        """Return a line that says what is missing in a server without the bot user, or "".

        A user gets it once a week, and with each command that the bot's absence affects.
        """
        data: Any = interaction.data
        is_command = "name" in data
        if not (is_command and origin.is_server(interaction) and origin.lacks_bot(interaction)):
            return ""
        noted_at, user_id = self._noted_at, interaction.user.id
        while noted_at and next(iter(noted_at.values())) <= now - _NOTE_EVERY_MS:
            noted_at.popitem(last=False)
        if user_id in noted_at and data["name"] not in _COMMANDS_ALWAYS_NOTED:
            return ""
        noted_at.setdefault(user_id, now)
        # A server that installed the commands without the bot user still has leaderboards.
        has_boards = origin.installed_guild_id(interaction) is not None
        return bot_errors.not_installed_note(invite_link(interaction.client), has_boards=has_boards)

    async def _acquire_slot(self, reply: Reply) -> bool:
        if not self._slots.locked():
            return await self._slots.acquire()
        # A command that may already be close to Discord's 3-second deadline is not queued.
        if reply.is_surely_in_time and len(self._open_replies) <= MAX_ACTIVE + MAX_WAITING:
            with suppress(TimeoutError):
                async with asyncio.timeout(MAX_WAIT_SECONDS):
                    return await self._slots.acquire()
        return False


def _is_allowed_when_banned(interaction: Interaction) -> bool:
    data: Any = interaction.data
    if "custom_id" not in data:  # It is a slash command, not a press.
        return data["name"] in _COMMANDS_WHEN_BANNED
    _, text = codec.split(data["custom_id"])
    try:
        route = services_of(interaction).router.decode_route(text, data.get("values"))
    except codec.OutOfRange:
        return False
    return isinstance(route, _ROUTES_WHEN_BANNED)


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
