"""Reads `.env`, and finds the typos in it that dotenv would silently ignore or misread."""

import os
import re
from collections.abc import Collection
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream

from bot import paths

PATH = Path(".env")
DATABASE_VARIABLE = "MAWBOUND_DATABASE"

_ASSIGNS_A_SETTING = re.compile(r"\b(MAWBOUND_\w+|DISCORD_TOKEN)\s*[=: ]", re.IGNORECASE)
_ASSIGNS_DATABASE = re.compile(rf"(?im)^[^#\n]*{DATABASE_VARIABLE}\s*[=: ](.+)")
_LOOKS_LIKE_A_SETTING = re.compile(r"\W*(?:env:)?(MAWBOUND[_-][\w-]*)", re.IGNORECASE)
_NOT_TEXT = re.compile("[\0\ufffd]")  # What UTF-16 or another encoding leaves when read as UTF-8.


class LineError(NamedTuple):
    """A mistake on one line. It never quotes the line, which may hold the token."""

    line: int  # Counted from 1.
    cause: str  # It follows the words "Line N of .env".
    remedy: str


def read() -> str:
    return PATH.read_text("utf-8-sig", errors="replace") if PATH.is_file() else ""


def first_error(text: str, setting_names: Collection[str]) -> LineError | None:
    if found := _NOT_TEXT.search(text):
        remedy = "Type that line again in an editor, and save the file as UTF-8."
        return LineError(text.count("\n", 0, found.start()) + 1, "is not UTF-8 text", remedy)
    defined = set(os.environ)
    for binding in parse_stream(StringIO(text)):
        if mistake := _cause_and_remedy(binding, setting_names, defined):
            source, line = binding.original
            leading_blank_lines = source.removesuffix(source.lstrip()).count("\n")
            return LineError(line + leading_blank_lines, *mistake)
        defined.add(binding.key or "")
    return None


def values(text: str, *, interpolate: bool = True) -> dict[str, str]:
    """Return the variables by upper-case name, leaving out empty ones."""
    found = dotenv_values(stream=StringIO(text), interpolate=interpolate)
    return {name.upper(): value.strip() for name, value in found.items() if value and value.strip()}


def database_as_typed(text: str) -> str | None:
    """Return the database's path even if its line does not parse. None if absent or unclear."""
    typed: list[str] = _ASSIGNS_DATABASE.findall(_NOT_TEXT.sub("", text))
    if not typed or _ASSIGNS_A_SETTING.search(typed[-1]):
        return None
    return typed[-1].strip(f" \t{paths.QUOTES}")


def _cause_and_remedy(
    binding: Binding, setting_names: Collection[str], defined: set[str]
) -> tuple[str, str] | None:
    """Check one parsed line. `defined` has the variables that it may refer to as `${NAME}`."""
    key, value = (binding.key or "").upper(), binding.value or ""
    if binding.error and _ASSIGNS_A_SETTING.search(binding.original.string):
        return "cannot be read", "Write it as NAME=value, and close any quote."
    if _ASSIGNS_A_SETTING.search(value):
        return "runs on into another setting", "Close its quote, and give each setting a line."
    if (meant := _LOOKS_LIKE_A_SETTING.match(key)) and key not in setting_names:
        if meant[1] in setting_names:
            return f"has a stray sign beside {meant[1]}", "Type it again, as NAME=value."
        return f"sets {meant[1]}, which is not a setting", ".env.example lists them all."
    if key != DATABASE_VARIABLE:
        return None
    if re.search(r"^[^'\"#]*\s#\S.*[/\\]", binding.original.string):
        return "has a # after a space, which starts a comment", "Put the path in single quotes."
    if unset := set(re.findall(r"\$\{(\w+)\}", value)) - defined:
        return f"uses the variable {min(unset)}, which is not set", "Write the path out in full."
    return paths.find_mistake(value.strip())
