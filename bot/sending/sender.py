"""Gets a screen to Discord, with its icons and its picture wherever those are allowed."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from bot.screens.kit.screen import Screen
from bot.screens.problems import trouble
from bot.sending.emojis import Emojis
from bot.sending.failures import Code
from bot.sending.message import parts

_NO_FILES = Code.UPLOADS_LIMITED, Code.MISSING_PERMISSIONS


class Sender:
    def __init__(self, client: discord.Client, icons: Emojis) -> None:
        self._client, self._icons = client, icons

    async def post(self, channel_id: int, screen: Screen, owner: int, nonce: str) -> None:
        """Unprompted, to a channel or a DM. Discord drops a second post with the same nonce."""
        channel = self._client.get_partial_messageable(channel_id)
        await self.send(lambda shown: channel.send(**parts(shown, owner), nonce=nonce), screen)

    async def send(self, deliver: Callable[[Screen], Awaitable[object]], screen: Screen) -> None:
        try:
            await deliver(self._icons.dressed(screen))
        except discord.HTTPException as error:
            if screen.attachment and error.code in _NO_FILES:
                await self.send(deliver, _without_file(screen))
            elif self._icons.were_refused(error):
                await deliver(self._icons.dressed(screen))
            else:
                raise


def _without_file(screen: Screen) -> Screen:
    """All that a picture shows is in the text too. A download is nothing without its file."""
    if not any(embed.image.url for embed in screen.embeds):
        return trouble.no_uploads()
    embeds = [embed.copy().set_image(url=None) for embed in screen.embeds]
    return replace(screen, embeds=embeds, attachment=None)
