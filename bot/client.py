"""The Discord client, which builds every part of the bot and connects them to each other.

Tests and the demo build `Mawbound(Settings(database=path), scheduled=False)`, move the clock, and
call `await bot.jobs.run_now()`. They must also `await bot.close()`.

A turn is one locked transaction on a player's run. A Hold is a server's shared fortress, a bell is
a dying player's call for help, and a chronicle is a server's daily news post.
"""

import asyncio
import logging
from contextlib import AsyncExitStack, suppress
from http import HTTPStatus

import discord
from discord import app_commands
from discord.ext import commands

from bot.clock import Clock
from bot.heartbeat import Heartbeat
from bot.host import request_files
from bot.host.pace import record_pace
from bot.host.player_commands import PlayerCommands
from bot.host.watchdog import Watchdog
from bot.interactions import errors, registration
from bot.interactions.cog import cog_classes
from bot.interactions.gate import Gate
from bot.interactions.reply import Interaction
from bot.interactions.router import Router
from bot.interactions.services import Services
from bot.jobs.bell_posts import BellPosts
from bot.jobs.chronicle import Chronicler
from bot.jobs.daily import DailyTick
from bot.jobs.due_runs import DueRuns
from bot.jobs.new_boards import NewBoards
from bot.jobs.outbox import Outbox
from bot.jobs.posts import Composer, Posts
from bot.jobs.schedule import Jobs
from bot.jobs.seasons import SeasonEnds
from bot.jobs.sieges import Sieges
from bot.sending.connectivity import Connectivity
from bot.sending.emojis import Emojis
from bot.sending.failures import MAX_RATE_LIMIT_SLEEP_SECONDS
from bot.sending.inboxes import Inboxes
from bot.sending.internals import skip_parsing_pressed_messages
from bot.sending.sender import Sender
from bot.servers import Servers
from bot.settings import Settings
from bot.turns import holds, own_bell
from bot.turns.bell_answers import BellAnswers
from bot.turns.holds import Holds
from bot.turns.turns import Turns
from db import chronicles
from db.database import open_database
from db.writer import NotSaved
from game.content import load_content

SHUTDOWN_WAIT_SECONDS = 3.0  # How long a shutdown waits for commands in progress.

log = logging.getLogger(__name__)


class Mawbound(commands.AutoShardedBot):
    def __init__(
        self, settings: Settings, *, scheduled: bool = True, clock: Clock | None = None
    ) -> None:
        """If not `scheduled`, jobs run only when called, and a jump of the clock is no outage."""
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            max_ratelimit_timeout=MAX_RATE_LIMIT_SLEEP_SECONDS,
            member_cache_flags=discord.MemberCacheFlags.none(),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.settings, self.scheduled, self.clock = settings, scheduled, clock or Clock()
        self.content = load_content()
        skip_parsing_pressed_messages(self)
        self.router, self.icons = Router(), Emojis(self, self.content)
        # Set if the token is reset while the gateway stays up. Commands then work, but DMs fail.
        self.token_refused = asyncio.Event()
        self._connected_shards: set[int] = set()
        self._resources = AsyncExitStack()

    async def login(self, token: str) -> None:
        """Build the parts, then log in. Raise first if another bot has locked the database."""
        settings, clock, resources = self.settings, self.clock, self._resources
        db = self.db = await resources.enter_async_context(open_database(settings.database))
        self.heartbeat = Heartbeat(db, clock, live=self.scheduled)
        sender = Sender(self, self.icons)
        self.servers = Servers(self, sender, db, clock, settings.pace, settings.daily_tick)
        await self.heartbeat.load()
        await self.servers.load()
        self.connectivity = Connectivity(clock, self._probe_discord)
        inboxes = Inboxes(self, db, clock)
        self.turns = Turns(db, self.content, self.heartbeat, settings.pace, inboxes.open_later)
        self.holds = Holds(db, self.content, self.heartbeat, settings.pace)
        self.gate = Gate(settings, clock, self.servers, sender, self.connectivity)
        due, outbox = DueRuns(db, clock, self.turns), Outbox(sender, db, clock, self.turns)
        chronicler = Chronicler(db, clock, self.turns, self.holds, self.servers)
        seasons = SeasonEnds(db, clock, self.turns, due, self.servers)
        daily = DailyTick(db, clock, settings.daily_tick, due, self.servers, seasons)
        sieges = Sieges(db, clock, self.holds)
        self.bell_answers = BellAnswers(db, clock, self.turns)
        bells = BellPosts(db, self.bell_answers, self.servers)
        composers: dict[str, Composer] = {
            holds.POST_KIND: sieges.compose,
            chronicles.KIND: chronicler.compose,
            own_bell.POST_KIND: bells.compose,
        }
        self.jobs = Jobs(
            self.heartbeat,
            self._is_reachable,
            due,
            inboxes,
            outbox,
            daily,
            sieges,
            Posts(sender, db, clock, composers),
            NewBoards(db, self.turns),
        )
        self._services = Services(
            settings,
            self.content,
            db,
            self.turns,
            self.holds,
            self.bell_answers,
            self.servers,
            self.router,
            self.tree,
        )
        await record_pace(db, settings.pace, self.turns.season())
        if self.scheduled:
            watchdog = Watchdog(db, self.heartbeat, self.connectivity, self._is_connected)
            players = PlayerCommands(db, clock, self.turns, self.servers.bans)
            for service in watchdog.report_forever(), request_files.serve(db.path, players.answer):
                resources.push_async_callback(_cancel_and_wait, asyncio.create_task(service))
        resources.push_async_callback(self._stop_work)
        await super().login(token)

    async def setup_hook(self) -> None:
        for cog in cog_classes():
            await self.add_cog(cog(self._services))
        await registration.sync_commands(self.tree, self.db)
        log.info("Invite the bot to a server: %s", registration.invite_link(self))
        if self.scheduled:
            self.jobs.start(self.icons.keep_uploaded())

    async def close(self) -> None:
        """Refuse new commands, wait briefly for those in progress, and close the database."""
        await self._resources.aclose()
        if self.http.token:  # discord.py cannot close what it never opened.
            await super().close()

    async def admit(self, interaction: Interaction) -> bool:
        interaction.extras["services"] = self._services
        return await self.gate.admit(interaction)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component and await self.admit(interaction):
            try:
                await self.router.handle_press(interaction)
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
        await self.servers.members.record_presence(self.guilds)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.servers.members.record_presence([guild])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.servers.forget(guild.id)

    async def _probe_discord(self) -> None:
        """Make a cheap request, which raises if the API is down or the token has been reset."""
        try:
            await self.application_info()
        except discord.HTTPException as error:
            if error.status == HTTPStatus.UNAUTHORIZED:
                self.token_refused.set()
            raise

    def _is_connected(self) -> bool:
        return len(self._connected_shards) == self.shard_count

    async def _is_reachable(self) -> bool:
        return self._is_connected() and await self.connectivity.check()

    async def _stop_work(self) -> None:
        await self.gate.close(SHUTDOWN_WAIT_SECONDS)
        await self.jobs.stop()
        # Record when the bot stopped, unless that would hide an outage that is under way.
        if self.scheduled and self.heartbeat.is_steady and not self.connectivity.may_be_down:
            with suppress(NotSaved):
                await self.heartbeat.beat(at_once=True)


async def _cancel_and_wait(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])


class Tree(app_commands.CommandTree[Mawbound]):
    async def interaction_check(self, interaction: discord.Interaction[Mawbound], /) -> bool:
        return await self.client.admit(interaction)

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            await errors.report(interaction, error)
