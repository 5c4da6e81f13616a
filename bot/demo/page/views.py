"""Converts Discord messages to JSON for the demo's page, and keeps the files that they show.

The page never reads any of it as HTML, so nothing is escaped.
"""

from base64 import b64decode
from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO

import discord
import simcord
from PIL import Image

from bot.demo import markdown
from bot.demo.sandbox import Sandbox

View = dict[str, object]  # A JSON object for the page.


class Files:
    """The attachments and emojis that the bot has uploaded, for the page to load."""

    def __init__(self, env: simcord.Env) -> None:
        self._env = env
        self._requests_read = 0  # How many entries of simcord's request log `emojis` has seen.
        self._attachments: dict[int, View] = {}
        self._emojis: dict[str, str] = {}
        self.served: dict[str, tuple[bytes, str]] = {}  # data and media type, by URL path

    async def attachment(self, attached: discord.Attachment) -> View:
        if attached.id not in self._attachments:
            data, is_picture = await attached.read(), attached.content_type == "image/png"
            self._attachments[attached.id] = {
                "url": self._serve(data, "image/png" if is_picture else "application/octet-stream"),
                "size": Image.open(BytesIO(data)).size if is_picture else None,  # in pixels
                "name": attached.filename,
                "alt": attached.description,
                "bytes": attached.size,
            }
        return self._attachments[attached.id]

    def emojis(self) -> dict[str, str]:
        """Return URLs by name. simcord discards the images, so they come from its request log."""
        requests = self._env.http_requests
        for request in requests[self._requests_read :]:
            if request.method == "POST" and request.path.endswith("/emojis") and request.json:
                data = b64decode(request.json["image"].partition(",")[2])
                self._emojis[request.json["name"]] = self._serve(data, "image/png")
        self._requests_read = len(requests)
        return self._emojis

    def _serve(self, data: bytes, media_type: str) -> str:
        path = f"/files/{sha256(data).hexdigest()[:24]}"
        self.served[path] = data, media_type
        return path


class Views:
    """Converts messages. Make one for each response: it keeps the time and names it began with."""

    def __init__(self, sandbox: Sandbox, files: Files, commands_sent: Mapping[int, str]) -> None:
        """`commands_sent` has the full text of the player's commands, by the id of each reply."""
        self._env, self._files, self._commands_sent = sandbox.env, files, commands_sent
        self._now, self._names = sandbox.env.now(), sandbox.names

    async def message(self, message: discord.Message) -> View:
        files = {each.filename: await self._files.attachment(each) for each in message.attachments}
        embeds = [self._embed(embed, files) for embed in message.embeds]
        return {
            "id": str(message.id),  # Too large for a JavaScript number.
            "body": {
                "author": self._names.get(message.author.id, message.author.name),
                "is_bot": message.author.bot,
                "sent": f"{message.created_at:%d %b, %H:%M}",
                "asked": self._invocation(message),
                "is_edited": message.edited_at is not None,
                "is_private": message.flags.ephemeral,
                "content": self._text(message.content),
                "embeds": embeds,
                "files": list(files.values()),
            },
            "rows": [
                [_control(part) for part in row.children if not isinstance(part, discord.TextInput)]
                for row in message.components
                if isinstance(row, discord.ActionRow)
            ],
        }

    def _invocation(self, message: discord.Message) -> View | None:
        """Return who used which command. It is read from simcord, as discord.py drops the name."""
        stored = self._env.backend.get_message(message.channel.id, message.id)
        metadata = stored.interaction_metadata
        if not metadata or "name" not in metadata:
            return None
        command = self._commands_sent.get(message.id, metadata["name"])
        return {"by": metadata["user"]["username"], "command": f"/{command}"}

    def _embed(self, embed: discord.Embed, files: dict[str, View]) -> View:
        """Convert an embed, and remove from `files` each file that it shows."""
        return {
            "colour": embed.colour and str(embed.colour),
            "author": embed.author.name,
            "title": self._text(embed.title),
            "description": self._text(embed.description),
            "fields": [
                {"name": self._text(f.name), "value": self._text(f.value), "is_inline": f.inline}
                for f in embed.fields
            ],
            "image": files.pop((embed.image.url or "").rpartition("/")[2], None),
            "thumbnail": files.pop((embed.thumbnail.url or "").rpartition("/")[2], None),
            "footer": embed.footer.text,
        }

    def _text(self, source: str | None) -> list[markdown.Line]:
        return list(markdown.read(source or "", self._now, self._names))


def _control(part: discord.Button | discord.SelectMenu) -> View:
    common: View = {"id": part.custom_id, "is_disabled": part.disabled}
    if isinstance(part, discord.Button):
        return common | {"label": part.label, "style": part.style.name, "icon": _icon(part.emoji)}
    options = [
        {
            "label": option.label,
            "value": option.value,
            "detail": option.description,
            "icon": _icon(option.emoji),
            "is_ticked": option.default,
        }
        for option in part.options
    ]
    limits = {"min_values": part.min_values, "max_values": part.max_values}
    return common | {"label": part.placeholder, "options": options, **limits}


def _icon(emoji: discord.PartialEmoji | None) -> markdown.Span | None:
    if emoji is None:
        return None
    return markdown.Span("", emoji=emoji.name) if emoji.id else markdown.Span(emoji.name)
