"""/server, for those who may manage it. It starts no run."""

import discord
from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show
from bot.interactions.reply import PRIVATE
from bot.routes.server import ChronicleHere, PrivateForAll, StopChronicle
from bot.screens.community import server as screens
from bot.screens.community.chronicle import first_post
from db import names


class ServerSettings(GameCog):
    @app_commands.command(
        description="This server's chronicle, private replies and boards.", extras=PRIVATE
    )
    @app_commands.describe(
        chronicle="The channel for the daily chronicle. It gets a test post.",
        private="Whether everyone's replies are private in this server.",
        hide="A player whose name this server must not show.",
        unhide="A hidden player to put back.",
    )
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.default_permissions(manage_guild=True)
    async def server(
        self,
        interaction: Interaction,
        chronicle: discord.TextChannel | None = None,
        private: bool | None = None,
        hide: discord.User | None = None,
        unhide: discord.User | None = None,
    ) -> None:
        guild_id, changes = _managed_guild(interaction), []
        if chronicle:
            changes.append(await self._move_chronicle(guild_id, chronicle.id))
        if private is not None:
            await self.bot.servers.set_private(guild_id, private=private)
        for user, hidden in ((hide, True), (unhide, False)):
            if user:
                await self.bot.servers.set_hidden(guild_id, user.id, hidden=hidden)
                changes.append(screens.hiding_changed(user.display_name, hidden=hidden))
        await self._show(interaction, guild_id, *changes)

    @handles(ChronicleHere)
    async def chronicle_here(self, interaction: Interaction, _: ChronicleHere) -> None:
        guild_id = _managed_guild(interaction)
        change = await self._move_chronicle(guild_id, interaction.channel_id or 0)
        await self._show(interaction, guild_id, change)

    @handles(StopChronicle)
    async def stop_chronicle(self, interaction: Interaction, _: StopChronicle) -> None:
        guild_id = _managed_guild(interaction)
        await self.bot.servers.stop_chronicle(guild_id)
        await self._show(interaction, guild_id)

    @handles(PrivateForAll)
    async def private_for_all(self, interaction: Interaction, route: PrivateForAll) -> None:
        guild_id = _managed_guild(interaction)
        await self.bot.servers.set_private(guild_id, private=route.on)
        await self._show(interaction, guild_id)

    async def _move_chronicle(self, guild_id: int, channel_id: int) -> str:
        reached = await self.bot.servers.set_chronicle(guild_id, channel_id, first_post())
        return screens.chronicle_chosen(channel_id, reached=reached)

    async def _show(self, interaction: Interaction, guild_id: int, *changes: str) -> None:
        servers, daily_tick = self.bot.servers, self.bot.settings.daily_tick
        server, ids = await servers.settings(guild_id), await servers.hidden(guild_id)
        hidden = dict.fromkeys(ids) | {
            user_id: await names.on_record(self.bot.db, user_id, guild_id)
            for user_id in ids[: screens.HIDDEN_LISTED]
        }
        await show(interaction, screens.server_settings(server, hidden, daily_tick, changes))


def _managed_guild(interaction: Interaction) -> int:
    """A server can open any command to anyone, and a button outlives its presser's role."""
    if interaction.guild_id is None or not interaction.permissions.manage_guild:
        raise app_commands.CheckFailure
    return interaction.guild_id
