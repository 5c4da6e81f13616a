"""Lists a message's buttons and menu entries, and finds one by a typed label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import discord


class InputError(LookupError):
    """What was typed cannot be sent to the bot. The message tells the user why."""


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
        emoji_name = part.emoji.name if part.emoji else ""
        return [Control(part.label or emoji_name, part.custom_id or "", part.disabled)]
    return [
        Control(entry.label, part.custom_id, part.disabled, entry.value) for entry in part.options
    ]


def offered(message: discord.Message) -> list[Control]:
    """Return a message's controls, buttons first, since a menu often repeats their labels."""
    found = [control for part in parts(message) for control in controls(part)]
    return sorted(found, key=lambda control: control.value is not None)


def normalise(words: str) -> str:
    """Drop case, emoji and punctuation. Text that is only symbols is kept as it is."""
    return " ".join(re.findall(r"[^\W_]+", words.casefold())) or words.strip()


def find(among: Sequence[Control], label: str, *, loosely: bool = True) -> Control | None:
    """Return the control with this label, or else the only one that starts with these words.

    With `loosely`, the words may also be anywhere in the label. Several matches raise `InputError`.
    """
    wanted = normalise(label)
    for control in among:
        if wanted == normalise(control.label):
            return control
    for fits in (str.startswith, str.__contains__) if loosely else (str.startswith,):
        near = [c for c in among if fits(f" {normalise(c.label)} ", f" {wanted} ")]
        if len(labels := dict.fromkeys(control.label for control in near)) > 1:
            raise InputError(f"“{label}” could be: {', '.join(labels)}.")
        if near:
            return near[0]
    return None


def find_all(message: discord.Message, labels: str, *, loosely: bool = True) -> list[Control]:
    """Find one control, or several entries of a multi-select menu if `labels` has commas."""
    if control := find(offered(message), labels, loosely=loosely):
        return [control]
    for part in parts(message):
        if isinstance(part, discord.SelectMenu) and part.max_values > 1:
            picks = [find(controls(part), label, loosely=loosely) for label in labels.split(",")]
            if all(picks):
                return list(dict.fromkeys(filter(None, picks)))
    return []
