"""Prints a Discord message in the terminal demo: its embeds, files, buttons and menus."""

import itertools
import tempfile
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cached_property
from pathlib import Path

import discord
from rich.console import Console
from rich.text import Text

from bot.demo import markdown
from bot.demo.controls import controls, parts

RICH_STYLE_BY_BUTTON_STYLE = {
    discord.ButtonStyle.primary: "bold blue",
    discord.ButtonStyle.success: "bold green",
    discord.ButtonStyle.danger: "bold red",
}
MAX_WIDTH = 100


class Printer:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._file_numbers = itertools.count(1)
        self._options_described: set[tuple[str, str | None]] = set()  # (label, description)

    def say(self, words: str, style: str = "") -> None:
        self._console.print(Text(words, style), soft_wrap=True)

    async def show(
        self, message: discord.Message, now: datetime, names: Mapping[int, str], heading: str = ""
    ) -> None:
        """Print a message and save its files. `names` has the names for mentions, by id."""
        if heading:
            self.say(heading, "bold magenta")
        elif message.flags.ephemeral:
            self.say("Only you can see this", "dim")
        self._print_lines(markdown.terminal_lines(message.content, now, names), Text())
        for embed in message.embeds:
            self._print_lines(_embed_lines(embed, now, names), Text("▌ ", str(embed.colour or "")))
        for attachment in message.attachments:
            await self._save_and_print_path(attachment)
        self._print_lines(self._control_lines(message), Text("  "))
        self._console.print()

    def _print_lines(self, lines: Iterator[Text], margin: Text) -> None:
        console = self._console
        width = min(console.width, MAX_WIDTH) - len(margin)
        for line in lines:
            for row in line.wrap(console, width) if console.is_terminal else [line]:
                console.print(Text.assemble(margin, row), soft_wrap=True)

    def _control_lines(self, message: discord.Message) -> Iterator[Text]:
        if buttons := [part for part in parts(message) if isinstance(part, discord.Button)]:
            yield Text(" ").join(map(_button, buttons))
        for menu in parts(message):
            if isinstance(menu, discord.SelectMenu):
                yield from self._menu_lines(menu)

    def _menu_lines(self, menu: discord.SelectMenu) -> Iterator[Text]:
        """A menu takes one line, unless it has descriptions that have not been printed before."""
        several = " (several: press A, B)" if menu.max_values > 1 else ""
        title = Text(f"{menu.placeholder or 'Menu'}{several} ▾", "bold")
        labels = [f"[{'✓ ' if entry.default else ''}{entry.label}]" for entry in menu.options]
        described = {(e.label, e.description) for e in menu.options if e.description}
        if described <= self._options_described:
            yield Text.assemble(title, " ", " ".join(labels))
            return
        self._options_described |= described
        yield title
        for label, entry in zip(labels, menu.options, strict=True):
            yield Text.assemble(f"  {label} ", (entry.description or "", "dim"))

    async def _save_and_print_path(self, attachment: discord.Attachment) -> None:
        path = self._folder / f"{next(self._file_numbers):03}-{attachment.filename}"
        await attachment.save(path)
        if attachment.description:
            self.say(f"  Picture: {attachment.description}", "dim")
        self.say(f"  Saved to {path}", "dim")

    @cached_property
    def _folder(self) -> Path:
        """The folder for attachments. It is kept at exit, so that printed paths still open."""
        return Path(tempfile.mkdtemp(prefix="mawbound-files-"))


def _embed_lines(embed: discord.Embed, now: datetime, names: Mapping[int, str]) -> Iterator[Text]:
    def styled(source: str | None, style: str = "") -> Iterator[Text]:
        return (
            Text.assemble(line, style=style)
            for line in markdown.terminal_lines(source or "", now, names)
        )

    if embed.author.name:
        yield Text(embed.author.name, "dim")
    yield from styled(embed.title, "bold")
    yield from styled(embed.description)
    after_inline = False
    for field in embed.fields:
        name, value = list(styled(field.name, "bold")), list(styled(field.value))
        if not (field.inline and after_inline):
            yield Text()
        yield from (
            [Text(": ").join(name + value)] if field.inline and len(value) == 1 else name + value
        )
        after_inline = field.inline
    if embed.footer.text:
        yield Text()
        yield from (Text(line, "dim") for line in embed.footer.text.splitlines())


def _button(button: discord.Button) -> Text:
    (control,) = controls(button)
    if control.disabled:
        return Text(f"({control.label})", "dim")
    return Text(f"[{control.label}]", RICH_STYLE_BY_BUTTON_STYLE.get(button.style, "bold"))
