"""The person playing the demo, as a member of the simulated server, and their /skip command."""

import discord
import simcord
from discord import AppCommandOptionType, Colour, Embed, app_commands

from bot.demo import slash
from bot.demo.controls import InputError, normalise
from bot.demo.sandbox import Sandbox, answers
from bot.demo.village import TourStop, Village
from bot.interactions.reply import Interaction, show
from bot.routes import Home
from bot.screens.kit.screen import Button, Screen
from game.systems.digger import tutorial

MAX_SKIP_HOURS = 365 * 24.0
PLAYER_NAME = "Robin"


class SkipCommand:
    """/skip. A handler may not move the simulated clock, so the caller does: see `take_seconds`."""

    def __init__(self) -> None:
        self._seconds = 0.0

        @app_commands.command(description="Demo only: let time pass, with its DMs and daily ticks.")
        @app_commands.describe(hours="How long to be away. 8 by default.")
        async def skip(
            interaction: Interaction, hours: app_commands.Range[float, 0.01, MAX_SKIP_HOURS] = 8
        ) -> None:
            self._seconds += hours * 3600
            await show(interaction, _time_passes(hours))

        self.command: slash.Command = skip

    def take_seconds(self) -> float:
        """Return the time that /skip has asked for since the last call."""
        seconds, self._seconds = self._seconds, 0
        return seconds


def _time_passes(hours: float) -> Screen:
    words = "An hour passes." if hours == 1 else f"{hours:g} hours pass."
    embed = Embed(description=f"⏳ {words}", colour=Colour.light_grey())
    return Screen([embed], [[Button("Come back", Home())]])


class DemoPlayer:
    """The human's account. A `village` adds scripted members, who type in a hidden channel."""

    def __init__(
        self, sandbox: Sandbox, skips: SkipCommand, village: Village | None = None
    ) -> None:
        self.sandbox, self.skips, self.village = sandbox, skips, village
        self.member = sandbox.join(PLAYER_NAME, admin=True)
        self.inbox = self.member.user.dm_channel
        self.channels = {
            name: channel
            for name, channel in sandbox.guild.channels.items()
            if not village or channel.id != village.backstage.id
        }
        self.commands = {
            command.qualified_name: command
            for command in sorted(sandbox.bot.tree.walk_commands(), key=lambda c: c.qualified_name)
            if isinstance(command, app_commands.Command)
        }

    async def complete_values(
        self, command: slash.Command, typed: dict[str, str]
    ) -> dict[str, str]:
        """Complete each value that matches exactly one suggestion, as Enter does in Discord."""
        completed = dict(typed)
        for option in command.parameters:
            text = typed.get(option.display_name, "")
            if text[-1:].isalpha():  # A number is left alone: 1 must not become 10.
                matches = _containing(text, await self.choices(command, option, text))
                if len(matches) == 1:
                    (completed[option.display_name],) = matches
        return completed

    async def run(
        self, command: slash.Command, typed: dict[str, str], channel: simcord.ChannelHandle
    ) -> list[discord.Message]:
        name, options = command.qualified_name, slash.values(command, typed, self._entities())
        if name not in self.offered_in(channel):
            raise InputError(f"/{name} works only in the server.")
        if channel.guild:
            return answers(await self.member.slash(channel, name, **options))
        return answers(await self.member.user.slash(name, **options))

    def offered_in(self, channel: simcord.ChannelHandle) -> dict[str, slash.Command]:
        if channel.guild:
            names = self.member.available_commands(channel)
        else:
            names = self.member.user.available_commands()
        return {name: command for name, command in self.commands.items() if name in names}

    async def choices(
        self, command: slash.Command, option: app_commands.Parameter, text: str
    ) -> dict[str, str]:
        """Return what Discord would suggest for an option being typed, as value to name."""
        if option.autocomplete:
            offered = await self.member.autocomplete(
                self.sandbox.channel, command.qualified_name, option.display_name, text
            )
            return {str(choice["value"]): choice["name"] for choice in offered}
        fixed = {str(choice.value): choice.name for choice in option.choices}
        fixed |= {name: name for name in self._entities().get(option.type, ())}
        if option.type is AppCommandOptionType.boolean:
            fixed = {"true": "True", "false": "False"}
        return _containing(text, fixed)

    async def pass_time(self, seconds: float) -> None:
        await (self.village.pass_time if self.village else self.sandbox.skip)(seconds)
        await self.sandbox.bot.jobs.run_now()

    def latest_posts(self) -> list[TourStop]:
        """Return the latest posts that the scripted members' play has caused."""
        return [*self.village.tour()] if self.village else []

    async def posts_to_point_out(self) -> list[TourStop]:
        """Return `latest_posts`, but none until the player's tutorial is over."""
        turn = await self.sandbox.bot.turns.peek(self.member.id)
        return self.latest_posts() if turn and tutorial.current_step(turn.game) is None else []

    def _entities(self) -> slash.Entities:
        return {
            AppCommandOptionType.user: self.sandbox.members,
            AppCommandOptionType.channel: self.channels,
            AppCommandOptionType.role: self.sandbox.guild.roles,
        }


def _containing(text: str, choices: dict[str, str]) -> dict[str, str]:
    return {v: name for v, name in choices.items() if normalise(text) in normalise(f"{v} {name}")}
