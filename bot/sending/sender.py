"""Gets a screen to Discord, with its icons and its picture wherever those are allowed."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.routes.codec import EVERYONE
from bot.screens.community.posts import Permission
from bot.screens.kit.screen import Screen
from bot.screens.problems import trouble
from bot.sending.emojis import Emojis, without_icons
from bot.sending.failures import Code
from bot.sending.message import parts

T = TypeVar("T")
Pace = Callable[[], Awaitable[None]]
"""Awaited before each request."""

_NO_FILES = Code.UPLOADS_LIMITED, Code.MISSING_PERMISSIONS


class Sender:
    def __init__(self, client: discord.Client, icons: Emojis) -> None:
        self._client, self._icons = client, icons

    async def post(self, channel_id: int, screen: Screen, owner: int, nonce: str) -> None:
        """Unprompted, to a channel or a DM. Discord drops a second post with the same nonce."""
        channel = self._client.get_partial_messageable(channel_id)
        await self.send(lambda shown: channel.send(**parts(shown, owner), nonce=nonce), screen)

    async def publish(self, channel_id: int, screen: Screen, nonce: str, pace: Pace) -> int:
        """As `post`, for everyone in a server's channel. Gives the message's id."""
        channel = self._client.get_partial_messageable(channel_id)

        async def deliver(shown: Screen) -> int:
            await pace()
            return (await channel.send(**parts(shown, EVERYONE), nonce=nonce)).id

        return await self.send(deliver, screen)

    async def edit(self, channel_id: int, message_id: int, screen: Screen, pace: Pace) -> None:
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

        async def deliver(shown: Screen) -> None:
            await pace()
            await message.edit(**parts(shown, EVERYONE, editing=True))

        await self.send(deliver, screen)

    def lacking(self, guild_id: int, channel_id: int) -> Permission | None:
        return lacking(self._client, guild_id, channel_id)

    async def send(self, deliver: Callable[[Screen], Awaitable[T]], screen: Screen) -> T:
        """If its file or its icons are refused, the screen goes again without them."""
        dress: Callable[[Screen], Screen] = self._icons.dressed
        while True:
            try:
                return await deliver(dress(screen))
            except discord.HTTPException as error:
                if screen.attachment and error.code in _NO_FILES:
                    screen = without_file(screen)
                elif dress is not without_icons and self._icons.were_refused(error):
                    dress = without_icons
                else:
                    raise


def lacking(client: discord.Client, guild_id: int, channel_id: int) -> Permission | None:
    """The first permission for posting that the bot is known to lack there. Makes no request."""
    guild = client.get_guild(guild_id)
    if not (guild and guild.me and (channel := guild.get_channel_or_thread(channel_id))):
        return None
    may = channel.permissions_for(guild.me)
    held = {
        Permission.VIEW: may.view_channel,
        **(
            {Permission.SEND_IN_THREADS: may.send_messages_in_threads}
            if isinstance(channel, discord.Thread)
            else {Permission.SEND: may.send_messages}
        ),
        Permission.EMBED: may.embed_links,
        Permission.ATTACH: may.attach_files,
    }
    return next((permission for permission, is_held in held.items() if not is_held), None)


def without_file(screen: Screen) -> Screen:
    """All that a picture shows is in the text too. A download is nothing without its file."""
    if not any(embed.image.url for embed in screen.embeds):
        return trouble.no_uploads()
    embeds = [embed.copy().set_image(url=None) for embed in screen.embeds]
    return replace(screen, embeds=embeds, attachment=None)
