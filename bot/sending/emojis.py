"""Uploads the game's icons as application emojis, and fills screens' icon placeholders."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from http import HTTPStatus

import discord

from bot.art.icons import EMOJI_NAME, icons
from bot.screens.kit.icons import PLACEHOLDER
from bot.screens.kit.screen import Screen
from bot.sending.failures import REQUEST_ERRORS, Code, code_of
from game.content import Content

RECHECK_SECONDS = 3600
MIN_RECHECK_SECONDS = 60  # The least time between checks, even if an emoji is rejected.
UPLOADS_PER_SECOND = 20  # Uploads share Discord's 50 requests a second with other messages.
_MAX_DESCRIPTION_CHARS, _MAX_TOTAL_CHARS = 4096, 6000  # Discord's limits for embeds.
_PERMANENT_ERRORS = HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND

log = logging.getLogger(__name__)


class Emojis:
    def __init__(self, client: discord.Client, content: Content) -> None:
        self._client, self._content = client, content
        self._markup: dict[str, str] = {}  # `<:name:id>` by the id of a material or tool.
        self._emoji_rejected = asyncio.Event()

    async def keep_uploaded(self) -> None:
        """Keep the icons uploaded, until cancelled or an upload is refused. They are optional."""
        while True:
            self._emoji_rejected.clear()
            try:
                await self.sync(sleep_seconds=1 / UPLOADS_PER_SECOND)
            except REQUEST_ERRORS as error:
                if isinstance(error, discord.HTTPException) and error.status in _PERMANENT_ERRORS:
                    log.info("Going on without the missing icons, which were refused: %s", error)
                    return
                log.info("The missing icons will be tried again in an hour: %r", error)
            await asyncio.sleep(MIN_RECHECK_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(RECHECK_SECONDS - MIN_RECHECK_SECONDS):
                    await self._emoji_rejected.wait()

    async def sync(self, sleep_seconds: float = 0) -> None:
        """Upload missing icons and delete outdated ones. Emojis added by hand are left alone."""
        found = {emoji.name: emoji for emoji in await self._client.fetch_application_emojis()}
        wanted = icons(self._content)
        self._markup = {key: str(found[i.name]) for key, i in wanted.items() if i.name in found}
        for key, icon in wanted.items():
            if found.pop(icon.name, None) is None:
                new = await self._client.create_application_emoji(name=icon.name, image=icon.png())
                self._markup[key] = str(new)
                await asyncio.sleep(sleep_seconds)
        for name, stale in found.items():
            if EMOJI_NAME.fullmatch(name):
                await stale.delete()

    def recheck_if_rejected(self, error: Exception) -> bool:
        """Return whether an emoji caused the error, and if so check the uploads soon.

        The emoji stays in use, since Discord sometimes rejects a valid one.
        """
        if code_of(error) != Code.INVALID_PAYLOAD or "emoji" not in str(error):
            return False
        self._emoji_rejected.set()
        return True

    def with_icons(self, screen: Screen) -> Screen:
        """Add icons to the screen's controls, and to its text unless that would be too long."""
        embeds = [_fill_placeholders(embed, self._markup) for embed in screen.embeds]
        if self._markup and not _are_within_limits(embeds):
            embeds = [_fill_placeholders(embed, {}) for embed in screen.embeds]
        return replace(screen, embeds=embeds, icons=self._markup)


def without_icons(screen: Screen) -> Screen:
    embeds = [_fill_placeholders(embed, {}) for embed in screen.embeds]
    return replace(screen, embeds=embeds, icons={})


def _fill_placeholders(embed: discord.Embed, markup: Mapping[str, str]) -> discord.Embed:
    text, count = PLACEHOLDER.subn(
        lambda match: f"{markup[match[1]]} " if match[1] in markup else "", embed.description or ""
    )
    if count:
        embed = copy(embed)
        embed.description = text
    return embed


def _are_within_limits(embeds: list[discord.Embed]) -> bool:
    return sum(map(len, embeds)) <= _MAX_TOTAL_CHARS and all(
        len(embed.description or "") <= _MAX_DESCRIPTION_CHARS for embed in embeds
    )
