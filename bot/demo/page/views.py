"""A Discord message as the data that the page draws. No part of it is ever read as HTML."""

from collections.abc import Mapping

import discord

from bot.demo import markdown
from bot.demo.page.files import Files
from bot.demo.stage import Stage

View = dict[str, object]


class Views:
    """Made for one drawing, since timestamps and mentions are read as they stand now."""

    def __init__(self, stage: Stage, files: Files, commands_sent: Mapping[int, str]) -> None:
        """`commands_sent` has the player's own commands in full, by the id of each answer."""
        self._env, self._files, self._commands_sent = stage.env, files, commands_sent
        self._now, self._names = stage.env.now(), stage.names

    async def message(self, message: discord.Message) -> View:
        files = {file.filename: await self._file(file) for file in message.attachments}
        embeds = [self._embed(embed, files) for embed in message.embeds]
        return {
            "id": str(message.id),  # Too large for a JavaScript number.
            "body": {
                "author": self._names.get(message.author.id, message.author.name),
                "is_bot": message.author.bot,
                "sent": f"{message.created_at:%d %b, %H:%M}",
                "asked": self._asked(message),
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

    def _asked(self, message: discord.Message) -> View | None:
        """Who used which command. discord.py does not keep the command's name."""
        asked = self._env.backend.get_message(message.channel.id, message.id).interaction_metadata
        if not asked or "name" not in asked:
            return None
        command = self._commands_sent.get(message.id, asked["name"])
        return {"by": asked["user"]["username"], "command": f"/{command}"}

    def _embed(self, embed: discord.Embed, files: dict[str, View]) -> View:
        """A file that the embed shows is taken out of `files`."""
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

    async def _file(self, file: discord.Attachment) -> View:
        upload = await self._files.attachment(file)
        about = {"name": file.filename, "alt": file.description, "bytes": file.size}
        return {"url": upload.url, "size": upload.size, **about}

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
    limits = {"least": part.min_values, "most": part.max_values}
    return common | {"label": part.placeholder, "options": options, **limits}


def _icon(emoji: discord.PartialEmoji | None) -> markdown.Span | None:
    if emoji is None:
        return None
    return markdown.Span("", emoji=emoji.name) if emoji.id else markdown.Span(emoji.name)
