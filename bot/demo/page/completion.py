"""What the page offers under a line that is still being typed."""

from collections.abc import Iterator
from dataclasses import dataclass

import simcord

from bot.demo import slash
from bot.demo.controls import Unclear
from bot.demo.seat import Seat


@dataclass(frozen=True, slots=True)
class Offer:
    label: str
    detail: str
    line: str
    """The whole line once this is picked."""
    is_whole: bool = False
    """Nothing could be added, so picking it sends it."""


@dataclass(frozen=True, slots=True)
class Completion:
    offers: list[Offer]
    usage: str = ""
    """Empty until the line names a command."""


async def complete(seat: Seat, line: str, channel: simcord.ChannelHandle) -> Completion:
    commands = seat.offered_in(channel)
    try:
        command, rest = slash.find_command(line, commands)
    except Unclear:
        return Completion(_commands(line, commands))
    if not rest and not line.endswith(" "):
        return Completion(_commands(line, commands), slash.usage(command))
    options = {option.display_name: option for option in command.parameters}
    bare, *pairs = slash.OPTION_NAME.split(rest)
    names = [*list(options)[: bool(bare)], *map(str.lower, pairs[::2])]
    begun, before = (pairs[-1] if pairs else bare).strip(), line.rstrip()
    offers: list[Offer] = []
    if names and (option := options.get(names[-1])):
        lead = before.removesuffix(begun) + ("" if pairs else f"{option.display_name}:")
        choices = await seat.choices(command, option, begun)
        if not (line.endswith(" ") and begun in choices):  # A space after a whole value ends it.
            offers += [Offer(name, "", f"{lead}{value} ") for value, name in choices.items()]
    if begun or not pairs:
        is_first_word = not pairs and " " not in bare and not line.endswith(" ")
        offers += _options(line, command, taken=[] if is_first_word else names)
    return Completion(offers, slash.usage(command))


def _commands(line: str, commands: dict[str, slash.Command]) -> list[Offer]:
    begun = line.strip().removeprefix("/").lower()
    found = sorted((name for name in commands if begun in name), key=lambda name: name.find(begun))
    return [
        Offer(f"/{name}", commands[name].description, f"/{name} ", not commands[name].parameters)
        for name in found
    ]


def _options(line: str, command: slash.Command, taken: list[str]) -> Iterator[Offer]:
    lead, _, word = line.rpartition(" ")
    for option in command.parameters:
        name = option.display_name
        if name.startswith(word.lower()) and name not in taken:
            yield Offer(f"{name}:", option.description, f"{lead} {name}:")
