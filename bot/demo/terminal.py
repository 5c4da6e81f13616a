"""The demo in a terminal: reads commands and button presses from standard input.

The news is the bot's posts about scripted members: a bell (a call for help), a siege of the
server's fortress, and a chronicle (a daily report). A `stop` is one such post, with its caption.
"""

import sys
import time
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

import discord
import simcord
from discord import app_commands
from rich.console import Console

from bot.demo import controls, slash
from bot.demo.controls import InputError
from bot.demo.player import PLAYER_NAME, DemoPlayer
from bot.demo.printer import Printer
from bot.demo.sandbox import SECONDS_PER_ACTION, answers, press

WELCOME = f"""\
Mawbound demo: the real bot, with no Discord. Nothing is kept when you leave.
You are {PLAYER_NAME}, the server's admin. Start with /dig. Type “press LABEL” for a button or a
menu entry, “/skip hours:8” to be away, “?” for all the commands, and “quit” to leave.
Three scripted neighbours play here too. Type “news” for their bell, siege and chronicle.
"""
HELP = """
press LABEL       a button or a menu entry of any message above; its first words will do
/craft item:?     what Discord would suggest for an option
news              the latest bell, siege and chronicle in #village; then press their buttons
quit              leave the demo
"""
REMINDER = "In #village: {kinds}. Type “news”.\n"


class Terminal:
    def __init__(self, player: DemoPlayer) -> None:
        self._player, self._sandbox, self._member = player, player.sandbox, player.member
        self._printer = Printer(Console(highlight=False))
        self._shown: dict[int, discord.Message] = {}  # By id. The latest comes last.
        self._sent_count = 0  # How many DMs and channel posts had been sent at the last check.
        self._mentioned_ids = set[int]()  # The news posts that the player has been told about.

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
                await self._pass_time(max(SECONDS_PER_ACTION, int(time.monotonic() - asked_at)))
                try:
                    await self._handle_line(line)
                except (InputError, simcord.SetupError) as error:
                    self._printer.say(f"{error}\n", "yellow")
                await self._pass_time(self._player.skips.take_seconds())
                await self._mention_news()

    def _read(self) -> str | None:
        """Read a line. Blocking the event loop is harmless, as the bot's clock is stopped."""
        is_terminal = sys.stdin.isatty()
        try:
            line = input("> " if is_terminal else "").strip()
        except EOFError:
            return None
        if line and not is_terminal:
            self._printer.say(f"> {line}", "bold")
        return line

    async def _handle_line(self, line: str) -> None:
        verb, *label = line.split(maxsplit=1)
        if verb.lower() in ("press", "/press"):
            await self._press("".join(label))
        elif line.lower() in ("news", "/news"):
            await self._show_news()
        elif line.lower() in ("?", "help"):
            self._list_commands()
        else:
            await self._run(*slash.split(line, self._player.commands))

    async def _run(self, command: slash.Command, typed: dict[str, str]) -> None:
        for option in command.parameters:
            if typed.get(option.display_name, "").endswith("?"):
                return await self._suggest(command, option, typed[option.display_name][:-1])
        typed = await self._player.complete_values(command, typed)
        return await self._show(await self._player.run(command, typed, self._sandbox.channel))

    async def _suggest(
        self, command: slash.Command, option: app_commands.Parameter, prefix: str
    ) -> None:
        choices = await self._player.choices(command, option, prefix)
        lines = [f"  {value:<18} {name}" for value, name in choices.items()]
        self._printer.say("\n".join([option.description, *lines, ""]))

    async def _press(self, label: str) -> None:
        pressable = [m for m in reversed(self._shown.values()) if controls.offered(m)]
        if not pressable:
            raise InputError("There is nothing to press yet. Start with /dig.")
        # Only the latest message is matched loosely, or an old button could match by accident.
        for message in pressable if label else ():
            if picks := controls.find_all(message, label, loosely=message is pressable[0]):
                if picks[0].disabled:
                    raise InputError(f"“{picks[0].label}” cannot be pressed just now.")
                result = await press(self._member, message, picks[0].custom_id, picks)
                return await self._show(answers(result))
        labels = ", ".join(control.label for control in controls.offered(pressable[0]))
        fault = f"There is no button or menu entry “{label}”." if label else "Press what?"
        raise InputError(f"{fault} The last message has: {labels}.")

    async def _pass_time(self, seconds: float) -> None:
        """Move the clock, run the background jobs, and print the messages that they sent."""
        await self._player.pass_time(seconds)
        if self._sandbox.post_count > self._sent_count:
            self._sent_count = self._sandbox.post_count
            inbox = self._player.inbox
            for message in sorted(
                [*inbox.history(), *self._sandbox.channel.history()], key=lambda message: message.id
            ):
                if message.id not in self._shown:
                    place = "DM from the bot" if message.channel.id == inbox.id else "In #general"
                    await self._show([message], f"{place}, {message.created_at:%d %b %H:%M}")

    async def _mention_news(self) -> None:
        """Name any new posts in one line, since a long skip would print one for each day."""
        stops = await self._player.posts_to_point_out()
        new = [stop for stop in stops if stop.post.id not in self._mentioned_ids]
        self._mentioned_ids |= {stop.post.id for stop in new}
        if new:
            kinds = ", ".join(f"a {stop.kind}" for stop in new)
            self._printer.say(REMINDER.format(kinds=kinds), "magenta")

    async def _show_news(self) -> None:
        """Print the latest posts, with the most urgent last, nearest to the prompt."""
        stops = self._player.latest_posts()[::-1]
        self._mentioned_ids |= {stop.post.id for stop in stops}
        for stop in stops:
            await self._show([stop.post], f"In #village: {stop.caption}", as_of_now=True)
        first_buttons = [
            controls.offered(stop.post)[0].label for stop in stops if stop.kind != "chronicle"
        ]
        tries = " or ".join(f"“press {label}”" for label in reversed(first_buttons))
        self._printer.say(f"Try {tries}.\n" if tries else "No siege or bell just now.\n", "magenta")

    async def _show(
        self, messages: Sequence[discord.Message], heading: str = "", *, as_of_now: bool = False
    ) -> None:
        """Print messages. Under a heading, countdowns read as when sent, unless `as_of_now`."""
        for message in messages:
            self._shown.pop(message.id, None)
            self._shown[message.id] = message
            now = message.created_at if heading and not as_of_now else self._sandbox.env.now()
            await self._printer.show(message, now, self._sandbox.names, heading)

    def _list_commands(self) -> None:
        for command in self._player.commands.values():
            self._printer.say(slash.usage(command), "bold")
            self._printer.say(f"    {command.description}")
        self._printer.say(HELP)
