"""`Loopback`: owns the server, the state of the pretend Discord and the bots launched at it."""

import asyncio
import os
import tempfile
import time
from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Self, TypeVar
from urllib.parse import quote

from aiohttp import web

from .clock import Clock
from .emojis import Emoji
from .gateway import Gateway
from .guild import Channel, Guild, Json, Role
from .interaction import Interaction, Reply
from .message import Attachment
from .process import BotProcess
from .server import Fault, application
from .strict import SPEC
from .user import User

T = TypeVar("T")
# Shaped like a real token, whose first part is the bot's id in base64.
TOKEN = "MTEwMDAwMDAwMDAwMDAwMDAwMQ.loopback.not-a-real-token"


class Loopback:
    """Use as `async with Loopback() as discord:`. Leaving the block kills any running bot."""

    def __init__(self, *, strict: bool = True, shards: int = 1) -> None:
        self.strict = strict
        self.shards = shards  # What an AutoShardedBot is told to use.
        self.offers_user_install = True  # The portal's switch.
        self.reply_timeout = 10.0  # The wait for the message that follows "thinking...".
        self.update_timeout = 1.0  # The wait for an optional edit after a silent defer.

        self.violations: list[str] = []
        self.unknown_routes: list[str] = []
        self.errors: list[tuple[str, int]] = []  # Operation and error code of each refusal.
        self.requests: deque[tuple[float, str]] = deque(maxlen=100_000)  # When, and for what.
        self.failing: int | None = None  # The status that every REST call gets, while it is set.
        self.syncs = 0

        self.commands: dict[int | None, list[Json]] = {}  # By guild id; None is global.
        self.guilds: dict[int, Guild] = {}  # Those that the bot is in.
        self.channels: dict[int, Channel] = {}
        self.users: dict[int, User] = {}
        self.emojis: dict[int, Emoji] = {}  # The application's own.
        self.files: dict[int, Attachment] = {}
        self.interactions: dict[str, Interaction] = {}
        self.faults: defaultdict[str, deque[Fault]] = defaultdict(deque)
        self.gateway = Gateway(self.guilds)
        self._cleanup = AsyncExitStack()

    async def __aenter__(self) -> Self:
        directory = self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="loopback-"))
        self._directory = Path(directory)
        self.clock = Clock(self._directory / "clock")
        self._cleanup.callback(self.clock.close)
        self.owner = self.user("owner")  # The owner of the application.

        runner = web.AppRunner(application(self), access_log=None, shutdown_timeout=1)
        await runner.setup()
        self._cleanup.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        address = f"127.0.0.1:{runner.addresses[0][1]}"
        self.url, self.gateway.url = f"http://{address}", f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._cleanup.aclose()

    async def launch(
        self,
        argv: Sequence[str],
        *,
        env: Mapping[str, str] | None = None,
        cwd: Path | str | None = None,
        clock: bool = False,
        within: float = 30.0,
    ) -> BotProcess:
        """Start a bot and wait for READY on every shard and for commands to be registered.

        Commands left by an earlier launch count, so a bot may skip a sync it does not need.
        """
        environment = {**os.environ, "DISCORD_TOKEN": TOKEN, **(env or {})}
        environment["LOOPBACK_DISCORD_URL"] = self.url
        environment["LOOPBACK_CLOCK_FILE"] = str(self.clock.path) if clock else ""
        self.gateway.shards.clear()
        log_path = self._directory / f"{self.clock.snowflake()}.log"
        bot = await BotProcess.start(argv, environment, cwd, log_path)
        self._cleanup.push_async_callback(bot.kill)

        def started() -> bool:
            return self.gateway.ready and any(self.commands.values())

        with suppress(TimeoutError):
            await self.until(lambda: started() or bot.returncode is not None, within)
        if not started():
            raise RuntimeError(f"the bot did not start (exit code {await bot.kill()}):\n{bot.log}")
        return bot

    def guild(
        self,
        name: str,
        channels: Sequence[str] = ("general",),
        *,
        bot: bool = True,
        app: bool = True,
    ) -> Guild:
        """Create a server. If it has `app` and `bot`, a running bot sees this as joining."""
        guild = Guild(self.clock.snowflake(), name, admin_role_id=self.clock.snowflake())
        guild.channels = [Channel(self.clock.snowflake(), channel, guild) for channel in channels]
        guild.has_app, guild.has_bot = app, app and bot
        self.channels.update({channel.id: channel for channel in guild.channels})
        if guild.has_bot:
            self.guilds[guild.id] = guild
            joined = {key: value for key, value in guild.payload().items() if key != "unavailable"}
            self.gateway.dispatch("GUILD_CREATE", joined, guild)
        return guild

    def role(self, guild: Guild, name: str, position: int = 1, permissions: int = 0) -> Role:
        role = Role(self.clock.snowflake(), name, position, permissions)
        guild.roles[role.id] = role
        self.role_changed(guild, role, "GUILD_ROLE_CREATE")
        return role

    def role_changed(self, guild: Guild, role: Role, event: str = "GUILD_ROLE_UPDATE") -> None:
        """Tell a running bot of a role's new position or permissions."""
        self.gateway.dispatch(event, {"guild_id": str(guild.id), "role": role.payload()}, guild)

    def overwrite(self, channel: Channel, role_id: int, allow: int = 0, deny: int = 0) -> None:
        """Set a role's permissions in a channel. The server's own id stands for @everyone."""
        channel.overwrites[role_id] = allow, deny
        self.gateway.dispatch("CHANNEL_UPDATE", channel.payload(), channel.guild)

    def private_channel(self, *users: User) -> Channel:
        """A DM between two users, or a group DM of more. They type further commands there."""
        channel = Channel(self.clock.snowflake(), "friends", readers=users)
        self.channels[channel.id] = channel
        for user in users:
            user.channel = channel
        return channel

    def user(self, name: str, guild: Guild | None = None, *, admin: bool = False) -> User:
        user = User(self, self.clock.snowflake(), name)
        self.users[user.id] = user
        self.channels[user.dm_channel.id] = user.dm_channel
        if guild:
            user.join(guild, admin=admin)
        return user

    def advance(self, seconds: float) -> None:
        """Move the wall clock of new ids and of bots launched with `clock=True`."""
        self.clock.advance(seconds)

    def inject(
        self,
        operation: str,
        *,
        status: int | None = None,
        code: int = 0,
        retry_after: float = 0.1,
        delay: float = 0.0,
        applied: bool = False,
        is_global: bool = False,
        message: str = "Injected fault",
    ) -> None:
        """Delay or fail the next request for an operation of `rest.py`, once.

        With `applied`, the request takes effect although the bot is told that it failed.
        """
        if operation not in SPEC["operations"]:
            raise LookupError(f"{operation!r} is not one of {', '.join(SPEC['operations'])}")
        fault = Fault(status, code, retry_after, delay, applied, is_global, message)
        self.faults[operation].append(fault)

    @staticmethod
    async def until(probe: Callable[[], T | None], within: float = 5.0) -> T:
        """Poll `probe` until it returns something true, and return that."""
        deadline = time.monotonic() + within
        while not (result := probe()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"still waiting after {within} s")
            await asyncio.sleep(0.01)
        return result

    def deliver(self, interaction: Interaction) -> None:
        self.interactions[interaction.payload["token"]] = interaction
        self.gateway.dispatch("INTERACTION_CREATE", interaction.payload, interaction.channel.guild)

    def host(self, filename: str, data: bytes) -> Attachment:
        """Put a file on the stand-in's CDN."""
        file_id = self.clock.snowflake()
        url = f"{self.url}/cdn/attachments/{file_id}/{quote(filename, safe='')}"
        self.files[file_id] = Attachment(filename, data, file_id, url)
        return self.files[file_id]

    def forget(self, reply: Reply) -> None:
        """Discard an interaction and its message, so that long runs stay small."""
        self.interactions.pop(reply.interaction.payload["token"], None)
        reply.channel.history.pop(reply.id, None)
        for file in reply.attachments:
            self.files.pop(file.id, None)
