"""A command's option that names a text channel, by its id alone."""

from typing import Any, TypeAlias

from discord import AppCommandOptionType, ChannelType, app_commands

from bot.interactions.reply import Interaction


class _TextChannel(app_commands.Transformer[Any]):
    """discord.py's own looks in the cache, which holds nothing of a server without the bot."""

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return [ChannelType.text, ChannelType.news]

    async def transform(self, _: Interaction, value: app_commands.AppCommandChannel, /) -> int:
        return value.id


ChannelId: TypeAlias = app_commands.Transform[int, _TextChannel]
