"""The bot: its parts put together, and the gate that every interaction passes.

Tests and the demo build `Mawbound(Settings(database=path), scheduled=False)`, move the clock, and
call `await bot.jobs.run_now()`. They must also `await bot.close()`.
"""

import asyncio
import importlib
import inspect
import logging
import pkgutil
from contextlib import AsyncExitStack, suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot import registration
from bot.clock import Clock
from bot.flood import FloodLimit
from bot.heartbeat import Heartbeat
from bot.interactions import errors
from bot.interactions.cog import GameCog
from bot.interactions.reply import Interaction, Reply, show
from bot.interactions.router import Router
from bot.jobs.schedule import Jobs
from bot.screens.problems import trouble
from bot.servers import Servers
from bot.settings import Settings
from bot.turns.turns import Turns
from db.database import Database, open_database
from game.content import load_content

FINISH_SECONDS = 3.0
"""How long a shutdown waits for the replies under way."""

log = logging.getLogger(__name__)


class Mawbound(commands.AutoShardedBot):
    db: Database

    def __init__(
        self, settings: Settings, *, scheduled: bool = True, clock: Clock | None = None
    ) -> None:
        """Unless `scheduled`, no job runs by itself and no skipped time counts as an outage."""
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
        )
        self.settings = settings
        self.scheduled = scheduled
        self.clock = clock or Clock()
        self.content = load_content()
        self.heartbeat = Heartbeat(self)
        self.turns = Turns(self)
        self.servers = Servers(self)
        self.router = Router()
        self.jobs = Jobs(self)
        self._commands_limit = FloodLimit(settings.flood_burst, settings.flood_rate)
        self._typing_limit = FloodLimit(settings.flood_burst * 2, settings.flood_rate * 5)
        self._connected_shards: set[int] = set()
        self._under_way: set[Reply] = set()
        self._has_session = self._stopping = False
        self._resources = AsyncExitStack()

    async def login(self, token: str) -> None:
        """The database comes first, so a second process on the same file never reaches Discord."""
        self.db = await self._resources.enter_async_context(open_database(self.settings.database))
        await self.heartbeat.load()
        await self.servers.load()
        self._has_session = True
        await super().login(token)

    async def setup_hook(self) -> None:
        for cog in _cog_classes():
            await self.add_cog(cog(self))
        await registration.sync_commands(self)
        log.info("Invite the bot to a server: %s", registration.invite_link(self))
        if self.scheduled:
            self.jobs.start()

    async def close(self) -> None:
        """Turn new commands away, finish those under way, and let go of the database."""
        if not self._stopping:
            self._stopping = True
            with suppress(TimeoutError):
                async with asyncio.timeout(FINISH_SECONDS):
                    while self._under_way:  # noqa: ASYNC110
                        await asyncio.sleep(0.02)
            await self.jobs.stop()
            await self._resources.aclose()
        if self._has_session:  # discord.py cannot close what it never opened.
            await super().close()

    @property
    def is_connected(self) -> bool:
        return len(self._connected_shards) == self.shard_count

    async def admit(self, interaction: Interaction) -> bool:
        """Whether to handle an interaction. One that is turned away has had its answer."""
        user_id, now = interaction.user.id, self.clock.now()
        if interaction.type is discord.InteractionType.autocomplete:
            return not self._stopping and self._typing_limit.allows(user_id, now)
        if self._stopping:
            await show(interaction, trouble.restarting())
            return False
        if not self._commands_limit.allows(user_id, now):
            limit = self.settings.flood_burst, self.settings.flood_rate
            await show(interaction, trouble.too_fast(*limit))
            return False
        reply = Reply.to(interaction)
        self._under_way.add(reply)
        reply.on_close.append(lambda: self._under_way.discard(reply))
        return True

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component and await self.admit(interaction):
            try:
                await self.router.press(interaction)
            except Exception as error:
                await errors.report(interaction, error)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._connected_shards.add(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._connected_shards.add(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected_shards.discard(shard_id)

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %d servers", self.user, len(self.guilds))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.servers.forget(guild.id)


class Tree(app_commands.CommandTree[Mawbound]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        return await self.client.admit(interaction)

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            await errors.report(interaction, error)


def _cog_classes() -> list[type[GameCog]]:
    """Found by name, because the cogs import the bot and never the other way round."""
    found: list[type[GameCog]] = []
    for entry in pkgutil.iter_modules(importlib.import_module("cogs").__path__, "cogs."):
        classes = inspect.getmembers(importlib.import_module(entry.name), inspect.isclass)
        found += [c for _, c in classes if issubclass(c, GameCog) and c.__module__ == entry.name]
    return found
