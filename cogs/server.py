"""/server: a Discord server's settings, for its admins, who need not be players.

The chronicle is the server's daily news post. The Hold is the fortress that its members defend
together. The prize is a role for each season's winner. The `block` option bans a member from play.
A Begin button, posted in a channel, starts the game for whoever presses it.
"""

import discord
from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles
from bot.interactions.options import ChannelId
from bot.interactions.reply import ALWAYS_PRIVATE
from bot.interactions.server_topics import require_managed_server, show_server_page
from bot.routes import community as routes
from bot.screens.community import prize
from bot.screens.community import server_sections as sections
from bot.screens.community.chronicle import channel_test_post
from db import servers as server_sql
from db.prizes import RoleProblem


class ServerCog(GameCog):
    @app_commands.command(
        description="Set this server up, see how many play, and hide or block a member.",
        extras=ALWAYS_PRIVATE,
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
        servers, guild_id = self.servers, require_managed_server(interaction)
        topic, changes = "", []  # The page to reply with, and lines that say what changed.
        if chronicle:
            topic = "chronicle"
            changes.append(await self._move_chronicle(guild_id, chronicle))
        if hour is not None:
            topic = "chronicle"
            await servers.set_chronicle_hour(guild_id, hour)
        if role:
            topic = "prize"
            changes.append(await self._set_prize_role(interaction, guild_id, role))
        if private is not None:
            topic = "replies"
            await servers.set_private(guild_id, private=private)
        if named is not None:
            topic = "hold"
            await self.services.db.write(server_sql.set_named(guild_id, named=named))
        for user, hidden in ((hide, True), (unhide, False)):
            if user:
                topic = "members"
                await servers.set_hidden(guild_id, user.id, hidden=hidden)
                changes.append(sections.hiding_text(user.display_name, hidden=hidden))
        for user, banned in ((block, True), (unblock, False)):
            if user:
                topic = "members"
                await servers.bans.set_banned(user.id, guild_id, banned=banned)
                changes.append(sections.ban_text(user.display_name, banned=banned))
        await show_server_page(interaction, topic, *changes)

    @handles(routes.ServerPage)
    async def show_topic(self, interaction: Interaction, route: routes.ServerPage) -> None:
        await show_server_page(interaction, route.topic)

    @handles(routes.FinishSetUp)
    async def finish_set_up(self, interaction: Interaction, _: routes.FinishSetUp) -> None:
        await self.services.db.write(server_sql.finish_set_up(require_managed_server(interaction)))
        await show_server_page(interaction)

    @handles(routes.ChronicleHere)
    async def chronicle_here(self, interaction: Interaction, _: routes.ChronicleHere) -> None:
        guild_id = require_managed_server(interaction)
        change = await self._move_chronicle(guild_id, interaction.channel_id or 0)
        await show_server_page(interaction, "chronicle", change)

    @handles(routes.StopChronicle)
    async def stop_chronicle(self, interaction: Interaction, _: routes.StopChronicle) -> None:
        guild_id = require_managed_server(interaction)
        await self.services.db.write(server_sql.set_channel(guild_id, None, news_since=0))
        await show_server_page(interaction, "chronicle")

    @handles(routes.PostBegin)
    async def post_begin_button(self, interaction: Interaction, _: routes.PostBegin) -> None:
        guild_id, channel_id = require_managed_server(interaction), interaction.channel_id or 0
        sent = await self.servers.post(guild_id, channel_id, sections.begin_post())
        change = sections.begin_posted_text(channel_id, was_posted=sent)
        await show_server_page(interaction, "begin", change)

    @handles(routes.PrivateForAll)
    async def set_private_replies(
        self, interaction: Interaction, route: routes.PrivateForAll
    ) -> None:
        await self.servers.set_private(require_managed_server(interaction), private=route.on)
        await show_server_page(interaction, "replies")

    @handles(routes.NameTheHold)
    async def set_hold_named(self, interaction: Interaction, route: routes.NameTheHold) -> None:
        guild_id = require_managed_server(interaction)
        await self.services.db.write(server_sql.set_named(guild_id, named=route.on))
        await show_server_page(interaction, "hold")

    @handles(routes.ChronicleAt)
    async def set_chronicle_hour(self, interaction: Interaction, route: routes.ChronicleAt) -> None:
        await self.servers.set_chronicle_hour(require_managed_server(interaction), route.hour)
        await show_server_page(interaction, "chronicle")

    @handles(routes.GivePrize)
    async def retry_giving_prize(self, interaction: Interaction, _: routes.GivePrize) -> None:
        await self.servers.prizes.sync_role(require_managed_server(interaction))
        await show_server_page(interaction, "prize")

    @handles(routes.NoPrize)
    async def remove_prize(self, interaction: Interaction, _: routes.NoPrize) -> None:
        await self.servers.prizes.set_role(require_managed_server(interaction), None)
        await show_server_page(interaction, "prize")

    async def _set_prize_role(
        self, interaction: Interaction, guild_id: int, role: discord.Role
    ) -> str:
        """Make `role` the prize and return "", or return the reason why it is refused."""
        prizes, admin = self.servers.prizes, interaction.user
        report = prizes.check_role(guild_id, role.id)
        # A role that the bot only lacks the rights to give is accepted. The page says what to fix.
        if report.give_problem not in (None, RoleProblem.NO_PERMISSION, RoleProblem.TOO_HIGH):
            return prize.refusal_text(report)
        # The admin must be able to give the role by hand, or the bot would widen their rights.
        outranks = isinstance(admin, discord.Member) and admin.top_role > role
        rights = interaction.permissions
        if not (rights.administrator or (rights.manage_roles and outranks)):
            return prize.ROLE_NOT_ALLOWED
        await prizes.set_role(guild_id, role.id)
        return ""

    async def _move_chronicle(self, guild_id: int, channel_id: int) -> str:
        """Move the chronicle if a test post arrives, and return a line that says whether it did."""
        sent = await self.servers.set_chronicle(guild_id, channel_id, channel_test_post())
        return sections.chronicle_set_text(channel_id, was_posted=sent)
