"""The buttons and menu entries of a message, and finding one by what a person calls it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import discord


class Unclear(LookupError):
    """What was typed cannot be sent to the bot. The message says why."""


@dataclass(frozen=True)
class Control:
    """A button, or one entry of a menu if it has a `value`."""

    label: str
    custom_id: str
    disabled: bool
    value: str | None = None


def parts(message: discord.Message) -> Iterator[discord.Button | discord.SelectMenu]:
    for row in message.components:
        if isinstance(row, discord.ActionRow):
            yield from (p for p in row.children if not isinstance(p, discord.TextInput))


def controls(part: discord.Button | discord.SelectMenu) -> list[Control]:
    if isinstance(part, discord.Button):
        return [Control(part.label or _name(part.emoji), part.custom_id or "", part.disabled)]
    return [
        Control(entry.label, part.custom_id, part.disabled, entry.value) for entry in part.options
    ]


def _name(emoji: discord.PartialEmoji | None) -> str:
    return emoji.name if emoji else ""


def offered(message: discord.Message) -> list[Control]:
    """Buttons first, since a menu often repeats their labels."""
    found = [control for part in parts(message) for control in controls(part)]
    return sorted(found, key=lambda control: control.value is not None)


def plain(words: str) -> str:
    """Words without their case, emoji and punctuation; a bare symbol stays itself."""
    return " ".join(re.findall(r"[^\W_]+", words.casefold())) or words.strip()


def find(among: Sequence[Control], label: str, *, loosely: bool = True) -> Control | None:
    """The control with this label, or else, `loosely`, the only one whose label has these words."""
    wanted = plain(label)
    for control in among:
        if wanted == plain(control.label):
            return control
    for fits in (str.startswith, str.__contains__) if loosely else (str.startswith,):
        near = [c for c in among if fits(f" {plain(c.label)} ", f" {wanted} ")]
        if len(labels := dict.fromkeys(control.label for control in near)) > 1:
            raise Unclear(f"“{label}” could be: {', '.join(labels)}.")
        if near:
            return near[0]
    return None


def find_all(message: discord.Message, labels: str, *, loosely: bool = True) -> list[Control]:
    """One control, or several entries of one menu with commas between them."""
    if control := find(offered(message), labels, loosely=loosely):
        return [control]
    for part in parts(message):
        if isinstance(part, discord.SelectMenu) and part.max_values > 1:
            picks = [find(controls(part), label, loosely=loosely) for label in labels.split(",")]
            if all(picks):
                return list(dict.fromkeys(filter(None, picks)))
    return []
