"""Answering an interaction: in time, in the right place, and to the right eyes."""

import asyncio
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

import discord

from bot.screens.kit.screen import Screen
from bot.sending.failures import UNREACHABLE, Code, code_of
from bot.sending.message import parts
from bot.turns.turn import Turn
from db import players

if TYPE_CHECKING:
    from bot.client import Mawbound

Interaction: TypeAlias = discord.Interaction["Mawbound"]

DEFER_AFTER_SECONDS = 2.0

log = logging.getLogger(__name__)


async def show(interaction: Interaction, screen: Screen) -> None:
    """Answer a command with a new message, or a press by editing the pressed one."""
    await Reply.to(interaction).send(interaction, screen)


class Reply:
    """The answer that one interaction is owed. It defers by itself if it is slow to come."""

    def __init__(self, interaction: Interaction) -> None:
        self.private: bool | None = None
        """The player's own choice, once a turn has read it."""
        self.saved = False
        """Whether an action was committed, which an apology has to tell."""
        self.refused_in: Turn[None] | None = None
        """The run as a refusal found it, which the refusal's wording draws on."""
        self.on_delivery: list[Callable[[], object]] = []
        """Called if the reply goes through."""
        self.on_close: list[Callable[[], object]] = []
        """Called after that, whether it did or not."""
        self._deferral: asyncio.Task[None] | None = None
        self._deferred_publicly = False
        self._timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER_SECONDS, self._start_deferral, interaction
        )

    @classmethod
    def to(cls, interaction: Interaction) -> "Reply":
        reply: Reply | None = interaction.extras.get("reply")
        if reply is None:
            reply = interaction.extras["reply"] = cls(interaction)
        return reply

    async def send(self, interaction: Interaction, screen: Screen) -> None:
        if self.private is None and not screen.private and interaction.guild_id:
            self.private = await players.wants_private(interaction.client.db, interaction.user.id)
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        try:
            await self._deliver(interaction, screen)
        except UNREACHABLE as error:
            # A payload that Discord rejects is our own fault, and deserves the apology.
            if code_of(error) == Code.INVALID_PAYLOAD:
                raise
            log.warning("The reply to interaction %d did not arrive: %s", interaction.id, error)
        else:
            while self.on_delivery:
                self.on_delivery.pop()()
        self.close()

    def close(self) -> None:
        self._timer.cancel()
        while self.on_close:
            self.on_close.pop()()

    async def _deliver(self, interaction: Interaction, screen: Screen) -> None:
        owner, response, pressed = interaction.user.id, interaction.response, interaction.message
        private = screen.private or self._chose_private(interaction)
        if pressed and not screen.aside and not (private and _is_public(interaction, pressed)):
            edit = (
                interaction.edit_original_response if response.is_done() else response.edit_message
            )
            await edit(**parts(screen, owner, editing=True))
        elif not response.is_done():
            await response.send_message(**parts(screen, owner), ephemeral=private)
        elif pressed:
            await interaction.followup.send(**parts(screen, owner), ephemeral=private)
        elif private and self._deferred_publicly:
            # The first follow-up would take the public placeholder's place, `ephemeral` or not.
            await interaction.edit_original_response(content="Answered privately.")
            await interaction.followup.send(**parts(screen, owner), ephemeral=True)
        else:
            await interaction.edit_original_response(**parts(screen, owner, editing=True))

    def _chose_private(self, interaction: Interaction) -> bool:
        guild_id = interaction.guild_id
        return guild_id is not None and (
            bool(self.private) or interaction.client.servers.is_private(guild_id)
        )

    def _start_deferral(self, interaction: Interaction) -> None:
        if not interaction.response.is_done():
            self._deferral = asyncio.create_task(self._defer(interaction))

    async def _defer(self, interaction: Interaction) -> None:
        private = self._chose_private(interaction)
        try:
            await interaction.response.defer(ephemeral=private)
        except UNREACHABLE as error:
            log.warning("Could not defer interaction %d: %s", interaction.id, error)
        self._deferred_publicly = not private


def _is_public(interaction: Interaction, message: discord.Message) -> bool:
    return interaction.guild_id is not None and not message.flags.ephemeral
