"""The icons as application emojis: kept up to date in the background, and put into screens."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from http import HTTPStatus

import discord

from bot.art.icons import OURS, icons
from bot.screens.kit.icons import MARK
from bot.screens.kit.screen import Screen
from bot.sending.failures import UNREACHABLE, Code, code_of
from game.content import Content

RECHECK_SECONDS = 3600
SOONEST_RECHECK_SECONDS = 60
"""A refused icon brings the next check forward, but not closer than this to the last."""
UPLOADS_PER_SECOND = 20
"""They share Discord's 50 requests a second with DMs and posts."""
_LONGEST_DESCRIPTION, _LONGEST_EMBEDS = 4096, 6000
_REFUSING = HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND

log = logging.getLogger(__name__)


class Emojis:
    def __init__(self, client: discord.Client, content: Content) -> None:
        self._client, self._content = client, content
        self._markup: dict[str, str] = {}
        """`<:name:id>` by the id of the entry, for each icon that Discord has."""
        self._was_refused = asyncio.Event()

    async def keep(self) -> None:
        """Runs until it is cancelled, or Discord refuses. The game is whole without icons."""
        while True:
            self._was_refused.clear()
            try:
                await self.upload(rest_seconds=1 / UPLOADS_PER_SECOND)
            except UNREACHABLE as error:
                if isinstance(error, discord.HTTPException) and error.status in _REFUSING:
                    log.info("Going on without the missing icons, which were refused: %s", error)
                    return
                log.info("The missing icons will be tried again in an hour: %r", error)
            await asyncio.sleep(SOONEST_RECHECK_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(RECHECK_SECONDS - SOONEST_RECHECK_SECONDS):
                    await self._was_refused.wait()

    async def upload(self, rest_seconds: float = 0) -> None:
        """Each icon shows as soon as it is there. Emojis that the host added are left alone."""
        held = {emoji.name: emoji for emoji in await self._client.fetch_application_emojis()}
        wanted = icons(self._content)
        self._markup = {key: str(held[i.name]) for key, i in wanted.items() if i.name in held}
        for key, icon in wanted.items():
            if held.pop(icon.name, None) is None:
                new = await self._client.create_application_emoji(name=icon.name, image=icon.png())
                self._markup[key] = str(new)
                await asyncio.sleep(rest_seconds)
        for name, stale in held.items():
            if OURS.fullmatch(name):
                await stale.delete()

    def were_refused(self, error: Exception) -> bool:
        """Whether a message failed for an emoji, and can be sent again without icons.

        Discord sometimes refuses a sound emoji, so other messages keep theirs. The next check is
        brought forward, in case one was deleted.
        """
        if code_of(error) != Code.INVALID_PAYLOAD or "emoji" not in str(error):
            return False
        self._was_refused.set()
        return True

    def dressed(self, screen: Screen) -> Screen:
        """Each icon costs some 40 characters. A text that has no room for them all gets none."""
        embeds = [_filled(embed, self._markup) for embed in screen.embeds]
        if self._markup and not _fit(embeds):
            embeds = [_filled(embed, {}) for embed in screen.embeds]
        return replace(screen, embeds=embeds, icons=self._markup)


def without_icons(screen: Screen) -> Screen:
    return replace(screen, embeds=[_filled(embed, {}) for embed in screen.embeds], icons={})


def _filled(embed: discord.Embed, markup: Mapping[str, str]) -> discord.Embed:
    text, marks = MARK.subn(
        lambda mark: f"{markup[mark[1]]} " if mark[1] in markup else "", embed.description or ""
    )
    if marks:
        embed = copy(embed)
        embed.description = text
    return embed


def _fit(embeds: list[discord.Embed]) -> bool:
    return sum(map(len, embeds)) <= _LONGEST_EMBEDS and all(
        len(embed.description or "") <= _LONGEST_DESCRIPTION for embed in embeds
    )
