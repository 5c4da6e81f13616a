"""The demo in a terminal: slash commands and presses from standard input, typed or piped."""

import sys
import time
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

import discord
import simcord
from discord import AppCommandOptionType, app_commands
from rich.console import Console

from bot.demo import controls, slash
from bot.demo.controls import Control, Unclear
from bot.demo.printer import Printer
from bot.demo.skip import Skips
from bot.demo.stage import Stage, answers, press

WELCOME = """\
Mawbound demo: the real bot, with no Discord. Nothing is kept when you leave.
Start with /dig. Type “press LABEL” for a button or a menu entry, “/skip hours:8” to be away,
“?” for all the commands, and “quit” to leave.
"""
HELP = """
press LABEL       a button or a menu entry of any message above; its first words will do
/craft item:?     what Discord would suggest for an option
quit              leave the demo
"""
LINE_SECONDS = 1
"""The least that a line takes, so that piped input comes at a person's pace."""


class Terminal:
    def __init__(self, stage: Stage, skips: Skips) -> None:
        self._stage, self._skips = stage, skips
        self._member = stage.join("you", admin=True)
        self._printer = Printer(Console(highlight=False))
        self._commands = {
            command.qualified_name: command
            for command in stage.bot.tree.walk_commands()
            if isinstance(command, app_commands.Command)
        }
        self._shown: dict[int, discord.Message] = {}  # The latest comes last.
        self._posts_shown = 0

    async def play(self) -> None:
        if sys.stdin.isatty() and find_spec("readline"):
            import_module("readline")  # Gives `input` its arrow keys and history.
        self._printer.say(WELCOME)
        while True:
            asked_at = time.monotonic()
            line = self._read()
            if line is None or line.lower() in ("quit", "exit", "/quit", "/exit"):
                return
            if line and not line.startswith("#"):
                await self._pass(max(LINE_SECONDS, int(time.monotonic() - asked_at)))
                try:
                    await self._obey(line)
                except (Unclear, simcord.SetupError) as unclear:
                    self._printer.say(f"{unclear}\n", "yellow")
                await self._pass(self._skips.take_seconds())

    def _read(self) -> str | None:
        """It blocks the loop, which has nothing to do until the clock is moved."""
        typed = sys.stdin.isatty()
        try:
            line = input("> " if typed else "").strip()
        except EOFError:
            return None
        if line and not typed:
            self._printer.say(f"> {line}", "bold")
        return line

    async def _obey(self, line: str) -> None:
        verb, *label = line.split(maxsplit=1)
        if verb.lower() in ("press", "/press"):
            await self._press("".join(label))
        elif line.lower() in ("?", "help"):
            self._list_commands()
        else:
            await self._run(*slash.split(line, self._commands))

    async def _run(self, command: slash.Command, typed: dict[str, str]) -> None:
        channel = self._stage.channel
        for option in command.parameters:
            if typed.get(option.display_name, "").endswith("?"):
                return await self._suggest(command, option, typed[option.display_name][:-1])
        entities = {AppCommandOptionType.user: self._member, AppCommandOptionType.channel: channel}
        options = slash.values(command, typed, entities)
        result = await self._member.slash(channel, command.qualified_name, **options)
        return await self._show(answers(result))

    async def _suggest(
        self, command: slash.Command, option: app_commands.Parameter, begun: str
    ) -> None:
        choices = [{"name": choice.name, "value": choice.value} for choice in option.choices]
        if option.autocomplete:
            choices = await self._member.autocomplete(
                self._stage.channel, command.qualified_name, option.display_name, begun
            )
        lines = [f"  {choice['value']!s:<18} {choice['name']}" for choice in choices]
        self._printer.say("\n".join([option.description, *lines, ""]))

    async def _press(self, label: str) -> None:
        pressable = [m for m in reversed(self._shown.values()) if controls.offered(m)]
        if not pressable:
            raise Unclear("There is nothing to press yet. Start with /dig.")
        # An old message must not catch a loose word that was meant for the latest.
        for message in pressable if label else ():
            if picks := controls.find_all(message, label, loosely=message is pressable[0]):
                return await self._use(message, picks)
        labels = ", ".join(control.label for control in controls.offered(pressable[0]))
        fault = f"There is no button or menu entry “{label}”." if label else "Press what?"
        raise Unclear(f"{fault} The last message has: {labels}.")

    async def _use(self, message: discord.Message, picks: Sequence[Control]) -> None:
        if picks[0].disabled:
            raise Unclear(f"“{picks[0].label}” cannot be pressed just now.")
        await self._show(answers(await press(self._member, message, picks[0].custom_id, picks)))

    async def _pass(self, seconds: float) -> None:
        """Let the jobs run, and show what they sent."""
        await self._stage.skip(seconds)
        await self._stage.bot.jobs.run_now()
        if self._stage.posts > self._posts_shown:
            self._posts_shown = self._stage.posts
            inbox = self._member.user.dm_channel
            for message in sorted(
                [*inbox.history(), *self._stage.channel.history()], key=lambda message: message.id
            ):
                if message.id not in self._shown:
                    place = "DM from the bot" if message.channel.id == inbox.id else "In #general"
                    await self._show([message], f"{place}, {message.created_at:%d %b %H:%M}")

    async def _show(self, messages: Sequence[discord.Message], heading: str = "") -> None:
        for message in messages:
            self._shown.pop(message.id, None)
            self._shown[message.id] = message
            now = message.created_at if heading else self._stage.env.now()
            await self._printer.show(message, now, heading)

    def _list_commands(self) -> None:
        for _, command in sorted(self._commands.items()):
            self._printer.say(slash.usage(command), "bold")
            self._printer.say(f"    {command.description}")
        self._printer.say(HELP)
