"""Finds the line of `.env` that would be passed over or misread, and so open another database."""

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
DATABASE = "MAWBOUND_DATABASE"

_OURS = re.compile(r"\b(MAWBOUND_\w+|DISCORD_TOKEN)\s*[=: ]", re.IGNORECASE)
_MEANT_AS_OURS = re.compile(r"\W*(?:env:)?(MAWBOUND[_-][\w-]*)", re.IGNORECASE)
_NOT_TEXT = re.compile("[\0\ufffd]")


class Fault(NamedTuple):
    """It never quotes the line, which may hold the token."""

    line: int
    cause: str
    remedy: str


def read() -> str:
    return PATH.read_text("utf-8-sig", errors="replace") if PATH.is_file() else ""


def first_fault(text: str, settings: Collection[str]) -> Fault | None:
    if found := _NOT_TEXT.search(text):
        remedy = "Type that line again in an editor, and save the file as UTF-8."
        return Fault(text.count("\n", 0, found.start()) + 1, "is not UTF-8 text", remedy)
    defined = set(os.environ)
    for binding in parse_stream(StringIO(text)):
        if trouble := _trouble(binding, settings, defined):
            source, line = binding.original
            return Fault(line + source.removesuffix(source.lstrip()).count("\n"), *trouble)
        defined.add(binding.key or "")
    return None


def values(text: str, *, interpolate: bool = True) -> dict[str, str]:
    """By name in capitals. An empty value counts as none."""
    found = dotenv_values(stream=StringIO(text), interpolate=interpolate)
    return {name.upper(): value.strip() for name, value in found.items() if value and value.strip()}


def database_as_typed(text: str) -> str | None:
    typed = re.findall(rf"(?im)^[^#\n]*{DATABASE}\s*[=: ](.+)", _NOT_TEXT.sub("", text))
    return typed[-1].strip(f" \t{paths.QUOTES}") if typed and not _OURS.search(typed[-1]) else None


def _trouble(
    binding: Binding, settings: Collection[str], defined: set[str]
) -> tuple[str, str] | None:
    key, value = (binding.key or "").upper(), binding.value or ""
    if binding.error and _OURS.search(binding.original.string):
        return "cannot be read", "Write it as NAME=value, and close any quote."
    if _OURS.search(value):
        return "runs on into another setting", "Close its quote, and give each setting a line."
    if (meant := _MEANT_AS_OURS.match(key)) and key not in settings:
        if meant[1] in settings:
            return f"has a stray sign beside {meant[1]}", "Type it again, as NAME=value."
        return f"sets {meant[1]}, which is not a setting", ".env.example lists them all."
    if key != DATABASE:
        return None
    if re.search(r"^[^'\"#]*\s#\S.*[/\\]", binding.original.string):
        return "has a # after a space, which starts a comment", "Put the path in single quotes."
    if unset := set(re.findall(r"\$\{(\w+)\}", value)) - defined:
        return f"uses the variable {min(unset)}, which is not set", "Write the path out in full."
    return paths.trouble_with(value.strip())
