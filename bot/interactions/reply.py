"""Answering an interaction: in time, in the right place, and to the right eyes."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import discord
from discord import InteractionResponseType as Answer

from bot.interactions import place
from bot.screens.kit.screen import Screen
from bot.screens.problems import trouble
from bot.sending.failures import AUTOMOD, INTERACTION_OVER, UNREACHABLE, Code, code_of, is_outage
from bot.sending.internals import respond
from bot.sending.message import parts
from bot.sending.reach import Reach
from bot.sending.sender import Sender
from bot.servers import Servers

Interaction: TypeAlias = discord.Interaction[discord.Client]

PRIVATE = {"private": True}
"""The `extras` of a command or group that always answers privately, so that it defers so."""
DEFER_AFTER_SECONDS = 2.0
_EARLIEST_SECONDS = -1.0
"""An interaction from further in the future shows that a clock was set, and may be of any age."""

log = logging.getLogger(__name__)


async def show(interaction: Interaction, screen: Screen) -> None:
    """Answer a command with a new message, or a press by editing the pressed one."""
    await Reply.to(interaction).send(interaction, screen)


class Reply:
    """The answer that one interaction is owed. It defers by itself if it is slow to come.

    It keeps no hold on its interaction, so that both are freed as soon as it has gone.
    """

    def __init__(
        self, interaction: Interaction, servers: Servers, sender: Sender, reach: Reach
    ) -> None:
        self.private: bool | None = None
        """The player's own choice, once a turn has read it."""
        self.is_a_copy = False
        """The pressed message is not the player's own, so it stays, and they get a private one."""
        self.keeps_pressed = False
        """The pressed message is a record, so it stays, and the answer is a new message."""
        self.note = ""
        """A line of small print to go over whatever is sent."""
        self.saved = False
        """Whether an action was committed, which an apology has to tell."""
        self.on_sending: list[Callable[[], object]] = []
        """Called once the work is done, and only the wait for Discord is left."""
        self.on_close: list[Callable[[bool], object]] = []
        """Told whether the answer that was meant got through."""
        self._servers, self._sender, self._reach = servers, sender, reach
        self._created_at = (interaction.id >> 22) + discord.utils.DISCORD_EPOCH
        self._seemed_age = reach.seeming_age(self._created_at)
        self._deferral: asyncio.Task[None] | None = None
        self._deferred_publicly, self._shows_news = False, True
        self._timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER_SECONDS - max(0, self._age), self._start_deferral, interaction
        )
        interaction.extras["reply"] = self

    @classmethod
    def to(cls, interaction: Interaction) -> "Reply":
        reply: Reply = interaction.extras["reply"]
        return reply

    @property
    def is_fresh(self) -> bool:
        is_sure = self._reach.knows_ages and not self._reach.is_doubtful
        return is_sure and _EARLIEST_SECONDS < self._age < DEFER_AFTER_SECONDS

    async def can_be_answered(self, interaction: Interaction) -> bool:
        """In any doubt, it defers: Discord's word settles it, whatever the host's clock says."""
        if self._deferral is None and self.is_fresh:
            return True
        self._start_deferral(interaction)
        if self._deferral:
            await self._deferral
        return interaction.response.is_done()

    async def send(self, interaction: Interaction, screen: Screen) -> None:
        if self.keeps_pressed:
            screen = replace(screen, aside=True)
        if self.is_a_copy:
            screen = replace(screen, private=True, aside=True)
        if self.note:
            screen = replace(screen, content="\n".join(filter(None, [screen.content, self.note])))
        if self.private is None and not screen.private and place.has_readers(interaction):
            self.private = await self._servers.wants_private(interaction.user.id)
        self._stop_working()
        if self._deferral:
            await self._deferral
        try:
            await self._sender.send(partial(self._deliver, interaction), screen)
        except UNREACHABLE as error:
            # A payload that Discord rejects is our own fault, and deserves the apology.
            if code_of(error) == Code.INVALID_PAYLOAD:
                raise
            self._reach.reply_failed(error)
            log.warning("The reply to interaction %d did not arrive: %s", interaction.id, error)
            if not (is_outage(error) or code_of(error) in INTERACTION_OVER):
                await self._tell_of_refusal(interaction, error)
            self.close()
        else:
            self._reach.answered(self._seemed_age)
            self.close(arrived=self._shows_news)

    def disown_news(self) -> None:
        """What is sent from here on shows none of what the turn had to tell."""
        self._shows_news = False

    def close(self, *, arrived: bool = False) -> None:
        self._stop_working()
        while self.on_close:
            self.on_close.pop()(arrived)

    @property
    def _age(self) -> float:
        return self._reach.age(self._created_at) / 1000

    def _stop_working(self) -> None:
        self._timer.cancel()
        while self.on_sending:
            self.on_sending.pop()()

    async def _deliver(self, interaction: Interaction, screen: Screen) -> None:
        owner, response, pressed = interaction.user.id, interaction.response, interaction.message
        private = screen.private or self._chose_private(interaction)
        if pressed and not screen.aside and not (private and _is_public(interaction, pressed)):
            edited = parts(screen, owner, editing=True)
            if response.is_done():
                await interaction.edit_original_response(**edited)
            else:
                await respond(interaction, Answer.message_update, edited)
        elif not response.is_done():
            message = parts(screen, owner)
            await respond(interaction, Answer.channel_message, message, private=private)
        elif pressed:
            await interaction.followup.send(**parts(screen, owner), ephemeral=private)
        elif private and self._deferred_publicly:
            # The first follow-up would take the public placeholder's place, `ephemeral` or not.
            await interaction.edit_original_response(content="Answered privately.")
            await interaction.followup.send(**parts(screen, owner), ephemeral=True)
        else:
            await interaction.edit_original_response(**parts(screen, owner, editing=True))

    async def _tell_of_refusal(self, interaction: Interaction, error: Exception) -> None:
        """Discord refused this message, as AutoMod can, but may still take a short private one."""
        line = trouble.reply_refused(saved=self.saved, by_automod=code_of(error) in AUTOMOD)
        with suppress(*UNREACHABLE):
            await self._deliver(interaction, line)

    def _chose_private(self, interaction: Interaction) -> bool:
        if self.private:
            return place.has_readers(interaction)
        return self._servers.is_private(place.our_server(interaction))

    def _start_deferral(self, interaction: Interaction) -> None:
        if not (self._deferral or interaction.response.is_done()):
            self._deferral = asyncio.create_task(self._defer(interaction))

    async def _defer(self, interaction: Interaction) -> None:
        command = getattr(interaction.command, "root_parent", None) or interaction.command
        private = self._chose_private(interaction) or bool(command and command.extras == PRIVATE)
        try:
            await interaction.response.defer(ephemeral=private)
        except UNREACHABLE as error:
            self._reach.reply_failed(error)
            log.warning("Interaction %d can no longer be answered: %s", interaction.id, error)
        else:
            self._reach.answered(self._seemed_age)
        self._deferred_publicly = not private


def _is_public(interaction: Interaction, message: discord.Message) -> bool:
    return place.has_readers(interaction) and not message.flags.ephemeral
