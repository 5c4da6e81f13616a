"""Converts a screen (embeds, buttons and a picture) to a Discord message, and sends it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from typing import Any, TypeVar

import discord
from discord import ComponentType, File, PartialEmoji

from bot.routes import codec
from bot.screens.community.posts import Permission
from bot.screens.kit.screen import Button, Checklist, Menu, Option, Row, Screen
from bot.screens.problems import bot_errors
from bot.sending.emojis import Emojis, without_icons
from bot.sending.failures import Code
from bot.sending.internals import Payload, Rows

T = TypeVar("T")
Throttle = Callable[[], Awaitable[None]]  # Awaited before each request, to apply a rate limit.
Icons = Mapping[str, str]  # Emoji markup, by the id of the material or tool that it shows.

_FILE_REFUSED = Code.UPLOADS_LIMITED, Code.MISSING_PERMISSIONS


async def no_throttle() -> None:
    pass


class Sender:
    def __init__(self, client: discord.Client, emojis: Emojis) -> None:
        self._client, self._emojis = client, emojis

    async def send_new(
        self,
        channel_id: int,
        screen: Screen,
        nonce: str,
        throttle: Throttle = no_throttle,
        owner: int = codec.EVERYONE,  # Who may press the buttons.
    ) -> int:
        """Send a message and return its id. Discord drops a second one with the same nonce."""
        channel = self._client.get_partial_messageable(channel_id)

        async def deliver(shown: Screen) -> int:
            await throttle()
            return (await channel.send(**message_arguments(shown, owner), nonce=nonce)).id

        return await self.with_fallbacks(deliver, screen)

    async def edit(
        self, channel_id: int, message_id: int, screen: Screen, throttle: Throttle
    ) -> None:
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

        async def deliver(shown: Screen) -> None:
            await throttle()
            await message.edit(**message_arguments(shown, codec.EVERYONE, editing=True))

        await self.with_fallbacks(deliver, screen)

    def missing_permission(self, guild_id: int, channel_id: int) -> Permission | None:
        """Return the first posting permission that the bot is known to lack in a channel."""
        guild = self._client.get_guild(guild_id)
        if not (guild and guild.me and (channel := guild.get_channel_or_thread(channel_id))):
            return None
        granted = channel.permissions_for(guild.me)
        is_thread = isinstance(channel, discord.Thread)
        has = {
            Permission.VIEW: granted.view_channel,
            Permission.SEND: granted.send_messages or is_thread,
            Permission.SEND_IN_THREADS: granted.send_messages_in_threads or not is_thread,
            Permission.EMBED: granted.embed_links,
            Permission.ATTACH: granted.attach_files,
        }
        return next((permission for permission in has if not has[permission]), None)

    async def with_fallbacks(self, deliver: Callable[[Screen], Awaitable[T]], screen: Screen) -> T:
        """Call `deliver` with the screen. Retry without its file or icons if they are refused."""
        fill_icons: Callable[[Screen], Screen] = self._emojis.with_icons
        while True:
            try:
                return await deliver(fill_icons(screen))
            except discord.HTTPException as error:
                if screen.attachment and error.code in _FILE_REFUSED:
                    screen = without_file(screen)
                elif fill_icons is not without_icons and self._emojis.recheck_if_rejected(error):
                    fill_icons = without_icons
                else:
                    raise


def without_file(screen: Screen) -> Screen:
    """Return the screen without its picture, or an error screen if the file was a download."""
    if not any(embed.image.url for embed in screen.embeds):
        return bot_errors.no_uploads()
    embeds = [embed.copy().set_image(url=None) for embed in screen.embeds]
    return replace(screen, embeds=embeds, attachment=None)


def message_arguments(screen: Screen, owner: int, *, editing: bool = False) -> dict[str, Any]:
    """Return the keyword arguments for any of discord.py's methods that send or edit a message.

    `owner` is the user who may press its buttons. Controls are numbered, five to a row, and this
    number (`slot`) goes in each custom id to keep it unique.
    """
    file = screen.attachment
    rows = [
        {"type": ComponentType.action_row.value, "components": controls}
        for number, row in enumerate(screen.rows)
        if (controls := _controls(row, screen.icons, owner, first_slot=number * 5))
    ]
    message: dict[str, Any] = {
        "content": screen.content,
        "embeds": screen.embeds,
        "view": Rows(rows),
    }
    files = [File(BytesIO(file.data), file.filename, description=file.alt)] if file else []
    if files or editing:  # An edit with no list of attachments would keep the old picture.
        message["attachments" if editing else "files"] = files
    return message


def _controls(row: Row, icons: Icons, owner: int, first_slot: int) -> list[Payload]:
    if isinstance(row, Menu | Checklist):
        return [_select(row, icons, owner, first_slot)] if row.options else []
    return [_button(button, icons, owner, slot) for slot, button in enumerate(row, first_slot)]


def _button(button: Button, icons: Icons, owner: int, slot: int) -> Payload:
    payload = {
        "type": ComponentType.button.value,
        "custom_id": codec.custom_id(owner, slot, button.route, button.accepted_seconds),
        "style": button.style.value,
        "label": button.label,
        "disabled": button.disabled,
    }
    if emoji := icons.get(button.icon, button.emoji):
        payload["emoji"] = _emoji_payload(emoji)
    return payload


def _select(menu: Menu | Checklist, icons: Icons, owner: int, slot: int) -> Payload:
    # A checklist sends all its ticked entries to one route. In a menu, each entry has its own.
    route = menu.route if isinstance(menu, Checklist) else None
    return {
        "type": ComponentType.string_select.value,
        "custom_id": codec.custom_id(owner, slot, route),
        "placeholder": menu.placeholder,
        "options": [_option(option, icons) for option in menu.options],
        "min_values": 0 if route else 1,
        "max_values": len(menu.options) if route else 1,
    }


def _option(option: Option, icons: Icons) -> Payload:
    value = option.value if isinstance(option.value, str) else codec.encode(option.value)
    payload: Payload = {"label": option.label, "value": value}
    if option.selected:
        payload["default"] = True
    if option.description:
        payload["description"] = option.description
    if emoji := icons.get(option.icon):
        payload["emoji"] = _emoji_payload(emoji)
    return payload


@lru_cache(maxsize=1024)
def _emoji_payload(text: str) -> Mapping[str, object]:
    """Return the payload for a Unicode emoji, or for a custom one written as `<:name:id>`."""
    return PartialEmoji.from_str(text).to_dict() if text[0] == "<" else {"name": text}
