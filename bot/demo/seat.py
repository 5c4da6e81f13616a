"""The player's place in the demo: what typing a line does, in the terminal and on the page."""

import discord
import simcord
from discord import AppCommandOptionType, app_commands

from bot.demo import slash
from bot.demo.controls import Unclear, plain
from bot.demo.skip import Skips
from bot.demo.stage import Stage, answers
from bot.demo.village import Stop, Village
from game.systems.digger import tutorial

PLAYER_NAME = "Robin"


class Seat:
    def __init__(self, stage: Stage, skips: Skips, village: Village | None = None) -> None:
        self.stage, self.skips, self.village = stage, skips, village
        self.member = stage.join(PLAYER_NAME, admin=True)
        self.inbox = self.member.user.dm_channel
        self.channels = {
            name: channel
            for name, channel in stage.guild.channels.items()
            if not village or channel.id != village.backstage.id
        }
        self.commands = {
            command.qualified_name: command
            for command in sorted(stage.bot.tree.walk_commands(), key=lambda c: c.qualified_name)
            if isinstance(command, app_commands.Command)
        }

    async def with_only_matches(
        self, command: slash.Command, typed: dict[str, str]
    ) -> dict[str, str]:
        """Finish each value that is part of exactly one suggestion, as Enter does in Discord."""
        taken = dict(typed)
        for option in command.parameters:
            text = typed.get(option.display_name, "")
            if text[-1:].isalpha():  # A number is never taken for a part of a longer one.
                matches = _containing(text, await self.choices(command, option, text))
                if len(matches) == 1:
                    (taken[option.display_name],) = matches
        return taken

    async def run(
        self, command: slash.Command, typed: dict[str, str], channel: simcord.ChannelHandle
    ) -> list[discord.Message]:
        name, options = command.qualified_name, slash.values(command, typed, self._entities())
        if name not in self.offered_in(channel):
            raise Unclear(f"/{name} works only in the server.")
        if channel.guild:
            return answers(await self.member.slash(channel, name, **options))
        return answers(await self.member.user.slash(name, **options))

    def offered_in(self, channel: simcord.ChannelHandle) -> dict[str, slash.Command]:
        member = self.member
        names = (
            member.available_commands(channel)
            if channel.guild
            else member.user.available_commands()
        )
        return {name: command for name, command in self.commands.items() if name in names}

    async def choices(
        self, command: slash.Command, option: app_commands.Parameter, begun: str
    ) -> dict[str, str]:
        """What Discord would offer for an option that is being typed, as value to name."""
        if option.autocomplete:
            offered = await self.member.autocomplete(
                self.stage.channel, command.qualified_name, option.display_name, begun
            )
            return {str(choice["value"]): choice["name"] for choice in offered}
        fixed = {str(choice.value): choice.name for choice in option.choices}
        fixed |= {name: name for name in self._entities().get(option.type, ())}
        if option.type is AppCommandOptionType.boolean:
            fixed = {"true": "True", "false": "False"}
        return _containing(begun, fixed)

    async def let_pass(self, seconds: float) -> None:
        await (self.village.let_pass if self.village else self.stage.skip)(seconds)
        await self.stage.bot.jobs.run_now()

    def news(self) -> list[Stop]:
        return [*self.village.tour()] if self.village else []

    async def tour(self) -> list[Stop]:
        """The news that is offered unasked. It waits until the tutorial is over."""
        turn = await self.stage.bot.turns.peek(self.member.id)
        return self.news() if turn and tutorial.current_beat(turn.game) is None else []

    def _entities(self) -> slash.Entities:
        return {
            AppCommandOptionType.user: self.stage.members,
            AppCommandOptionType.channel: self.channels,
            AppCommandOptionType.role: self.stage.guild.roles,
        }


def _containing(text: str, choices: dict[str, str]) -> dict[str, str]:
    return {v: name for v, name in choices.items() if plain(text) in plain(f"{v} {name}")}
