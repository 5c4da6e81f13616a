"""Suggestions for a slash command that is being typed into the demo's chat page."""

from collections.abc import Iterator
from dataclasses import dataclass

import simcord

from bot.demo import slash
from bot.demo.controls import InputError
from bot.demo.player import DemoPlayer


@dataclass(frozen=True, slots=True)
class Offer:
    label: str
    detail: str
    line: str  # the whole input once this is picked
    is_whole: bool = False  # The command takes no options, so picking it sends it.


@dataclass(frozen=True, slots=True)
class Completion:
    offers: list[Offer]
    usage: str = ""  # empty until the line names a command


async def complete(player: DemoPlayer, line: str, channel: simcord.ChannelHandle) -> Completion:
    commands = player.offered_in(channel)
    try:
        command, rest = slash.find_command(line, commands)
    except InputError:
        return Completion(_command_offers(line, commands))
    if not rest and not line.endswith(" "):
        return Completion(_command_offers(line, commands), slash.usage(command))
    options = {option.display_name: option for option in command.parameters}
    # `bare` is a value typed with no name, for the first option. `pairs` is name, value, name...
    bare, *pairs = slash.OPTION_NAME.split(rest)
    names = list(options)[:1] if bare else []
    names += map(str.lower, pairs[::2])
    prefix, trimmed = (pairs[-1] if pairs else bare).strip(), line.rstrip()
    offers: list[Offer] = []
    if names and (option := options.get(names[-1])):
        line_start = trimmed.removesuffix(prefix) + ("" if pairs else f"{option.display_name}:")
        choices = await player.choices(command, option, prefix)
        if not (line.endswith(" ") and prefix in choices):  # A space after a whole value ends it.
            offers += [Offer(name, "", f"{line_start}{value} ") for value, name in choices.items()]
    if prefix or not pairs:  # The last word may also be the start of another option's name.
        is_first_word = not pairs and " " not in bare and not line.endswith(" ")
        offers += _option_offers(line, command, already_given=[] if is_first_word else names)
    return Completion(offers, slash.usage(command))


def _command_offers(line: str, commands: dict[str, slash.Command]) -> list[Offer]:
    prefix = line.strip().removeprefix("/").lower()
    found = [name for name in commands if prefix in name]
    return [
        Offer(f"/{name}", commands[name].description, f"/{name} ", not commands[name].parameters)
        for name in sorted(found, key=lambda name: name.find(prefix))
    ]


def _option_offers(line: str, command: slash.Command, already_given: list[str]) -> Iterator[Offer]:
    line_start, _, word = line.rpartition(" ")
    for option in command.parameters:
        name = option.display_name
        if name.startswith(word.lower()) and name not in already_given:
            yield Offer(f"{name}:", option.description, f"{line_start} {name}:")
