"""Sends the reply to an interaction, and decides whether it is private and whether it is an edit.

Discord drops an interaction that is not acknowledged within 3 seconds, so a slow reply is deferred
automatically.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import discord
from discord import InteractionResponseType as ResponseType

from bot.interactions import origin
from bot.screens.kit.screen import Screen
from bot.screens.problems import bot_errors
from bot.sending.connectivity import Connectivity
from bot.sending.failures import AUTOMOD, INTERACTION_OVER, REQUEST_ERRORS, Code, code_of, is_outage
from bot.sending.internals import respond
from bot.sending.sender import Sender, message_arguments
from bot.servers import Servers

Interaction: TypeAlias = discord.Interaction[discord.Client]

# The `extras` of a command or group whose replies are always private, so that it defers privately.
ALWAYS_PRIVATE = {"private": True}
DEFER_AFTER_SECONDS = 2.0
_MIN_BELIEVABLE_AGE_SECONDS = -1.0  # A lower age means that our clock or Discord's was changed.

log = logging.getLogger(__name__)


async def show(interaction: Interaction, screen: Screen) -> None:
    """Answer a command with a new message, or a press, usually by editing the pressed message."""
    await Reply.to(interaction).send(interaction, screen)


class Reply:
    """The state of the reply to one interaction.

    It keeps no reference to the interaction, so that both are freed without the garbage collector.
    """

    def __init__(
        self, interaction: Interaction, servers: Servers, sender: Sender, connectivity: Connectivity
    ) -> None:
        self.player_wants_private: bool | None = None  # None until their setting has been read.
        self.pressed_is_not_own = False  # The message is not the user's, so reply privately.
        self.keep_pressed_message = False  # If so, reply with a new message instead of an edit.
        self.note = ""  # Small print to add to the plain text of whatever is sent.
        self.action_was_saved = False
        self.marks_news_read = True  # False if it is sent in place of the player's game news.
        # These are called when the handler has finished, before the wait for Discord.
        self.on_work_done: list[Callable[[], object]] = []
        # These are called at the end, with True if the reply arrived and `marks_news_read` is set.
        self.on_close: list[Callable[[bool], object]] = []
        self._servers, self._sender, self._connectivity = servers, sender, connectivity
        self._created_at = (interaction.id >> 22) + discord.utils.DISCORD_EPOCH  # Unix ms.
        self._apparent_age_on_arrival = connectivity.raw_age(self._created_at)
        self._deferral: asyncio.Task[None] | None = None
        self._deferred_publicly = False
        self._defer_timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER_SECONDS - max(0, self._age_seconds), self._start_deferral, interaction
        )
        interaction.extras["reply"] = self

    @classmethod
    def to(cls, interaction: Interaction) -> "Reply":
        reply: Reply = interaction.extras["reply"]
        return reply

    @property
    def is_surely_in_time(self) -> bool:
        """Whether the interaction is known to be young enough to answer without deferring."""
        is_reliable = self._connectivity.is_age_reliable and not self._connectivity.may_be_down
        return is_reliable and _MIN_BELIEVABLE_AGE_SECONDS < self._age_seconds < DEFER_AFTER_SECONDS

    async def can_be_answered(self, interaction: Interaction) -> bool:
        """Whether Discord will still take a reply. If unsure, defer and see whether that works."""
        if self._deferral is None and self.is_surely_in_time:
            return True
        self._start_deferral(interaction)
        if self._deferral:
            await self._deferral
        return interaction.response.is_done()

    async def send(self, interaction: Interaction, screen: Screen) -> None:
        if self.keep_pressed_message:
            screen = replace(screen, as_new_message=True)
        if self.pressed_is_not_own:
            screen = replace(screen, private=True, as_new_message=True)
        if self.note:
            screen = replace(screen, content="\n".join(filter(None, [screen.content, self.note])))
        could_be_seen = not screen.private and origin.others_can_read(interaction)
        if could_be_seen and self.player_wants_private is None:
            self.player_wants_private = await self._servers.wants_private(interaction.user.id)
        self._finish_work()
        if self._deferral:
            await self._deferral
        try:
            await self._sender.with_fallbacks(partial(self._deliver, interaction), screen)
        except REQUEST_ERRORS as error:
            # An invalid payload is our own bug, so the error handler logs it and apologises.
            if code_of(error) == Code.INVALID_PAYLOAD:
                raise
            self._connectivity.reply_failed(error)
            log.warning("The reply to interaction %d did not arrive: %s", interaction.id, error)
            if not (is_outage(error) or code_of(error) in INTERACTION_OVER):
                await self._report_rejection(interaction, error)
            self.close()
        else:
            self._connectivity.reply_succeeded(self._apparent_age_on_arrival)
            self.close(news_arrived=self.marks_news_read)

    def close(self, *, news_arrived: bool = False) -> None:
        self._finish_work()
        while self.on_close:
            self.on_close.pop()(news_arrived)

    @property
    def _age_seconds(self) -> float:
        return self._connectivity.age(self._created_at) / 1000

    def _finish_work(self) -> None:
        self._defer_timer.cancel()
        while self.on_work_done:
            self.on_work_done.pop()()

    async def _deliver(self, interaction: Interaction, screen: Screen) -> None:
        owner, response, pressed = interaction.user.id, interaction.response, interaction.message
        private = screen.private or self._is_private_by_setting(interaction)
        is_public = pressed and not pressed.flags.ephemeral and origin.others_can_read(interaction)
        may_edit = pressed and not (private and is_public)  # An edit cannot make it private.
        if may_edit and not screen.as_new_message:
            edited = message_arguments(screen, owner, editing=True)
            if response.is_done():
                await interaction.edit_original_response(**edited)
            else:
                await respond(interaction, ResponseType.message_update, edited)
        elif not response.is_done():
            message = message_arguments(screen, owner)
            await respond(interaction, ResponseType.channel_message, message, private=private)
        elif pressed:
            await interaction.followup.send(**message_arguments(screen, owner), ephemeral=private)
        elif private and self._deferred_publicly:
            # The first follow-up would take the public placeholder's place, `ephemeral` or not.
            await interaction.edit_original_response(content="Answered privately.")
            await interaction.followup.send(**message_arguments(screen, owner), ephemeral=True)
        else:
            await interaction.edit_original_response(
                **message_arguments(screen, owner, editing=True)
            )

    async def _report_rejection(self, interaction: Interaction, error: Exception) -> None:
        """Send a short private line after Discord rejected the reply, as AutoMod can."""
        by_automod = code_of(error) in AUTOMOD
        line = bot_errors.reply_refused(saved=self.action_was_saved, by_automod=by_automod)
        with suppress(*REQUEST_ERRORS):
            await self._deliver(interaction, line)

    def _is_private_by_setting(self, interaction: Interaction) -> bool:
        if self.player_wants_private:
            return origin.others_can_read(interaction)
        return self._servers.is_private(origin.installed_guild_id(interaction))

    def _start_deferral(self, interaction: Interaction) -> None:
        if not (self._deferral or interaction.response.is_done()):
            self._deferral = asyncio.create_task(self._defer(interaction))

    async def _defer(self, interaction: Interaction) -> None:
        command = getattr(interaction.command, "root_parent", None) or interaction.command
        always_private = bool(command and command.extras == ALWAYS_PRIVATE)
        private = always_private or self._is_private_by_setting(interaction)
        try:
            await interaction.response.defer(ephemeral=private)
        except REQUEST_ERRORS as error:
            self._connectivity.reply_failed(error)
            log.warning("Interaction %d can no longer be answered: %s", interaction.id, error)
        else:
            self._connectivity.reply_succeeded(self._apparent_age_on_arrival)
        self._deferred_publicly = not private
