"""Parses and validates a typed slash command for the demo, as Discord's own client would."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from discord import AppCommandOptionType, app_commands
from pydantic import FiniteFloat, TypeAdapter, ValidationError

from bot.demo.controls import InputError, normalise

Command = app_commands.Command[Any, ..., Any]
Entities = Mapping[AppCommandOptionType, Mapping[str, object]]  # Users, channels and roles by name.

OPTION_NAME = re.compile(r"(?:^|\s)([a-z_]+)\s*[:=]", re.IGNORECASE)
# The parser of each simple type of option, and how an error message describes that type.
PLAIN_TYPES: dict[AppCommandOptionType, tuple[TypeAdapter[Any], str]] = {
    AppCommandOptionType.string: (TypeAdapter(str), "text"),
    AppCommandOptionType.integer: (TypeAdapter(int), "a whole number"),
    AppCommandOptionType.number: (TypeAdapter(FiniteFloat), "a number"),
    AppCommandOptionType.boolean: (TypeAdapter(bool), "true or false"),
}


def usage(command: Command) -> str:
    options = (
        f"{option.display_name}:" if option.required else f"[{option.display_name}:]"
        for option in command.parameters
    )
    return " ".join([f"/{command.qualified_name}", *options])


def split(line: str, commands: Mapping[str, Command]) -> tuple[Command, dict[str, str]]:
    """Return the command and each option's text. Text before any name is the first option's."""
    command, rest = find_command(line, commands)
    names = [option.display_name for option in command.parameters]
    bare, *pairs = OPTION_NAME.split(rest)
    if rest and not names:
        raise InputError(f"/{command.qualified_name} takes no options.")
    typed = {names[0]: bare} if bare else {}
    typed |= zip(map(str.lower, pairs[::2]), pairs[1::2], strict=True)
    for name in typed:
        if name not in names:
            hint = _did_you_mean(name, names)
            raise InputError(f"There is no option “{name}”.{hint} Use {usage(command)}")
    return command, {name: text.strip(" \"'“”") for name, text in typed.items()}


def values(command: Command, typed: Mapping[str, str], entities: Entities) -> dict[str, object]:
    result = {}
    for option in command.parameters:
        if text := typed.get(option.display_name):
            result[option.display_name] = _parse_value(option, text, entities)
        elif option.required:
            raise InputError(f"“{option.display_name}” needs a value. Use {usage(command)}")
    return result


def find_command(line: str, commands: Mapping[str, Command]) -> tuple[Command, str]:
    """Return the command that a line starts with, and the rest of the line."""
    words = line.strip().removeprefix("/").split()
    for length in (2, 1):  # A subcommand's name has two words.
        if command := commands.get(" ".join(words[:length]).lower()):
            return command, " ".join(words[length:])
    first = "".join(words[:1]).lower()
    if group := [f"/{name}" for name in commands if name.startswith(f"{first} ")]:
        raise InputError(f"Choose one of: {', '.join(group)}.")
    hint = _did_you_mean(f"/{first}", (f"/{name}" for name in commands))
    raise InputError(f"There is no command /{first}.{hint} Type ? for the list.")


def _parse_value(option: app_commands.Parameter, text: str, entities: Entities) -> object:
    if known := entities.get(option.type):
        for name, entity in known.items():  # If there is only one, any text will do for it.
            if len(known) == 1 or normalise(text) in (normalise(name), normalise(name.split()[0])):
                return entity
        expected = f"one of {', '.join(known)}"
    elif option.choices:
        for choice in option.choices:
            if normalise(text) in (normalise(str(choice.value)), normalise(choice.name)):
                return choice.value
        expected = f"one of {', '.join(str(choice.value) for choice in option.choices)}"
    else:
        adapter, expected = PLAIN_TYPES[option.type]
        expected += _limits_text(option)
        with suppress(ValidationError):
            if _is_within_limits(option, value := adapter.validate_python(text)):
                return value
    raise InputError(f"“{option.display_name}” must be {expected}, not “{text}”.")


def _is_within_limits(option: app_commands.Parameter, value: float | str) -> bool:
    size = len(value) if isinstance(value, str) else value
    minimum, maximum = option.min_value, option.max_value
    return (minimum is None or minimum <= size) and (maximum is None or size <= maximum)


def _limits_text(option: app_commands.Parameter) -> str:
    ends = ("from", option.min_value), ("up to", option.max_value)
    words = "".join(f" {word} {limit:,g}" for word, limit in ends if limit is not None)
    is_text = option.type is AppCommandOptionType.string
    return f"{words} characters long" if words and is_text else words


def _did_you_mean(typed: str, known: Iterable[str]) -> str:
    return "".join(f" Did you mean {name}?" for name in get_close_matches(typed, list(known), 1))
