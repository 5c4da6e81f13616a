"""Runs the real bot on simcord, an in-process simulation of Discord, for the demo and the tests.

The clock stands still until it is moved, and background jobs run only when they are told to.
"""

from collections.abc import Sequence
from typing import Self

import discord
import simcord

from bot.client import Mawbound
from bot.clock import Clock
from bot.demo.controls import Control
from bot.demo.slash import Command
from bot.settings import Settings

SECONDS_PER_ACTION = 1  # Callers advance the clock this far, to stay under the rate limit.
SETTLE_SECONDS = 30.0  # How long simcord waits for the bot to go idle. Ample for a busy machine.


class Sandbox:
    """An async context manager. It starts with one server, which has one channel."""

    def __init__(self, settings: Settings, extra_commands: Sequence[Command] = ()) -> None:
        self.settings = settings
        self._extra_commands = extra_commands
        self.members: dict[str, simcord.MemberActor] = {}  # of `self.guild`, by name
        self.bot = self._new_bot()
        self.env = simcord.Env(self.bot, shard_count=1, settle_timeout=SETTLE_SECONDS)

    async def __aenter__(self) -> Self:
        self.guild = self.env.create_guild("The Village")
        self.channel = self.guild.create_text_channel("general")
        try:
            await self.env.start()
        except BaseException:
            await self.bot.close()  # An open database would hang the exit.
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        try:
            await self.env.shutdown()
        finally:
            await self.bot.close()

    def join(
        self, name: str, guild: simcord.GuildHandle | None = None, *, admin: bool = False
    ) -> simcord.MemberActor:
        guild, manage = guild or self.guild, discord.Permissions(manage_guild=True)
        roles = [guild.create_role("Admin", permissions=manage)] if admin else []
        member = guild.add_member(self.env.create_user(name), roles=roles)
        if guild is self.guild:
            self.members[name] = member
        return member

    @property
    def names(self) -> dict[int, str]:
        """The name of every user, channel and role that a message can mention, by id."""
        groups = self.members, self.guild.channels, self.guild.roles
        names = {named.id: name for group in groups for name, named in group.items()}
        return names | ({self.bot.user.id: "Mawbound"} if self.bot.user else {})

    async def skip(self, seconds: float) -> None:
        """Let time pass, stopping wherever a job has work, as the scheduler would."""
        while seconds > 0:
            step = min(seconds, max(1, await self.bot.jobs.seconds_to_next()))
            await self.env.advance_time(step)
            await self.bot.jobs.run_now()
            seconds -= step

    @property
    def post_count(self) -> int:
        """How many messages the bot has sent that were not replies: DMs and channel posts."""
        return sum(
            request.method == "POST" and request.path.startswith("/channels/")
            for request in self.env.http_requests
        )

    def _new_bot(self) -> Mawbound:
        bot = Mawbound(self.settings, scheduled=False, clock=Clock(lambda: self.env.now()))
        for command in self._extra_commands:
            bot.tree.add_command(command)
        return bot


async def press(
    member: simcord.MemberActor, message: discord.Message, custom_id: str, picks: Sequence[Control]
) -> simcord.InteractionResult:
    """Click the one button in `picks`, or else choose those entries (maybe none) of a menu."""
    actor = member.user if message.channel.id == member.user.dm_channel.id else member
    if picks and picks[0].value is None:
        return await actor.click(message, custom_id=custom_id)
    return await actor.select(message, [pick.value for pick in picks], custom_id=custom_id)


def answers(result: simcord.InteractionResult) -> list[discord.Message]:
    """Return the messages that an interaction sent or edited, in order."""
    return [answer.message for answer in (result.response, *result.followups) if answer]
