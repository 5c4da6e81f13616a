"""/server, for those who may manage it. It starts no run."""

import secrets

import discord
from discord import app_commands

from bot.interactions.channels import ChannelId
from bot.interactions.cog import GameCog, Interaction, handles
from bot.interactions.managing import managed_server, show_server
from bot.interactions.reply import PRIVATE
from bot.routes.server import (
    ChronicleAt,
    ChronicleHere,
    FinishSetUp,
    GivePrize,
    NameTheHold,
    NoPrize,
    PostBegin,
    PrivateForAll,
    ServerPage,
    StopChronicle,
)
from bot.screens.community import prize
from bot.screens.community import server_sections as sections
from bot.screens.community.chronicle import first_post
from db.prizes import Hindrance


class ServerSettings(GameCog):
    @app_commands.command(
        description="Set this server up, see how many play, and hide or block a member.",
        extras=PRIVATE,
    )
    @app_commands.describe(
        chronicle="The channel for the daily chronicle. It gets a test post.",
        private="Whether everyone's replies are private in this server.",
        named="Whether the ranking of Holds, which every server sees, may name this one.",
        hour="The hour of the chronicle, in UTC.",
        role="A role for each season's winner. Only this needs Manage Roles.",
        hide="A player whose name this server must not show.",
        unhide="A hidden player to put back.",
        block="A member who may no longer play in this server.",
        unblock="A blocked member to let back in.",
    )
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.default_permissions(manage_guild=True)
    async def server(
        self,
        interaction: Interaction,
        chronicle: ChannelId | None = None,
        private: bool | None = None,
        hide: discord.User | None = None,
        unhide: discord.User | None = None,
        block: discord.User | None = None,
        unblock: discord.User | None = None,
        named: bool | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        role: discord.Role | None = None,
    ) -> None:
        servers, guild_id = self.bot.servers, managed_server(interaction)
        topic, changes = "", []
        if chronicle:
            topic = "chronicle"
            changes.append(await self._move_chronicle(guild_id, chronicle))
        if hour is not None:
            topic = "chronicle"
            await servers.set_chronicle_hour(guild_id, hour)
        if role:
            topic = "prize"
            changes.append(await self._name_prize(interaction, guild_id, role))
        if private is not None:
            topic = "replies"
            await servers.set_private(guild_id, private=private)
        if named is not None:
            topic = "hold"
            await servers.set_named(guild_id, named=named)
        for user, hidden in ((hide, True), (unhide, False)):
            if user:
                topic = "members"
                await servers.set_hidden(guild_id, user.id, hidden=hidden)
                changes.append(sections.hiding_changed(user.display_name, hidden=hidden))
        for user, blocked in ((block, True), (unblock, False)):
            if user:
                topic = "members"
                await servers.blocks.change(user.id, guild_id, blocked=blocked)
                changes.append(sections.block_changed(user.display_name, blocked=blocked))
        await show_server(interaction, topic, *changes)

    @handles(ServerPage)
    async def open(self, interaction: Interaction, route: ServerPage) -> None:
        await show_server(interaction, route.topic)

    @handles(FinishSetUp)
    async def finish_set_up(self, interaction: Interaction, _: FinishSetUp) -> None:
        await self.bot.servers.finish_set_up(managed_server(interaction))
        await show_server(interaction)

    @handles(ChronicleHere)
    async def chronicle_here(self, interaction: Interaction, _: ChronicleHere) -> None:
        guild_id = managed_server(interaction)
        change = await self._move_chronicle(guild_id, interaction.channel_id or 0)
        await show_server(interaction, "chronicle", change)

    @handles(StopChronicle)
    async def stop_chronicle(self, interaction: Interaction, _: StopChronicle) -> None:
        await self.bot.servers.stop_chronicle(managed_server(interaction))
        await show_server(interaction, "chronicle")

    @handles(PostBegin)
    async def post_begin(self, interaction: Interaction, _: PostBegin) -> None:
        guild_id, here = managed_server(interaction), interaction.channel_id or 0
        post = sections.begin_post()
        reached = await self.bot.servers.post(guild_id, here, post, secrets.token_hex(8))
        await show_server(interaction, "begin", sections.begin_posted(here, reached=reached))

    @handles(PrivateForAll)
    async def private_for_all(self, interaction: Interaction, route: PrivateForAll) -> None:
        await self.bot.servers.set_private(managed_server(interaction), private=route.on)
        await show_server(interaction, "replies")

    @handles(NameTheHold)
    async def name_the_hold(self, interaction: Interaction, route: NameTheHold) -> None:
        await self.bot.servers.set_named(managed_server(interaction), named=route.on)
        await show_server(interaction, "hold")

    @handles(ChronicleAt)
    async def chronicle_at(self, interaction: Interaction, route: ChronicleAt) -> None:
        await self.bot.servers.set_chronicle_hour(managed_server(interaction), route.hour)
        await show_server(interaction, "chronicle")

    @handles(GivePrize)
    async def give_prize(self, interaction: Interaction, _: GivePrize) -> None:
        await self.bot.servers.prizes.settle(managed_server(interaction))
        await show_server(interaction, "prize")

    @handles(NoPrize)
    async def no_prize(self, interaction: Interaction, _: NoPrize) -> None:
        await self.bot.servers.prizes.choose(managed_server(interaction), None)
        await show_server(interaction, "prize")

    async def _name_prize(self, interaction: Interaction, guild_id: int, role: discord.Role) -> str:
        """A role that the bot cannot give yet is kept, and the page says what is missing."""
        prizes, admin, may = self.bot.servers.prizes, interaction.user, interaction.permissions
        report = prizes.report(guild_id, role.id)
        if report.hindrance not in (None, Hindrance.NO_PERMISSION, Hindrance.TOO_HIGH):
            return prize.refused(report)
        outranks = isinstance(admin, discord.Member) and admin.top_role > role
        if not (may.administrator or (may.manage_roles and outranks)):
            return prize.NOT_YOURS
        await prizes.choose(guild_id, role.id)
        return ""

    async def _move_chronicle(self, guild_id: int, channel_id: int) -> str:
        reached = await self.bot.servers.set_chronicle(guild_id, channel_id, first_post())
        return sections.chronicle_chosen(channel_id, reached=reached)
