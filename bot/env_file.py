"""Finds the line of `.env` that would be passed over or misread, and so open another database."""

import os
import re
from collections.abc import Collection
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import Binding, parse_stream

PATH = Path(".env")
DATABASE = "MAWBOUND_DATABASE"

_OURS = re.compile(r"\b(MAWBOUND_\w+|DISCORD_TOKEN)\s*[=: ]", re.IGNORECASE)
_MEANT_AS_OURS = re.compile(r"\W*(?:env:)?(MAWBOUND[_-][\w-]*)", re.IGNORECASE)
_NOT_TEXT = re.compile("[\0\ufffd]")
_QUOTES = "\"'`\u201c\u201d\u2018\u2019"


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


def database_as_typed(text: str) -> str | None:
    typed = re.findall(rf"(?im)^[^#\n]*{DATABASE}\s*[=: ](.+)", _NOT_TEXT.sub("", text))
    return typed[-1].strip(f" \t{_QUOTES}") if typed and not _OURS.search(typed[-1]) else None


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
    return _trouble_with_path(value.strip(), defined) if key == DATABASE else None


def _trouble_with_path(path: str, defined: set[str]) -> tuple[str, str] | None:
    if re.search(r"[\0-\x1f]", path):
        return (
            "has a path in double quotes, where a backslash is an escape",
            "Leave the quotes out, or write the path with / and on one line.",
        )
    if path != path.strip(_QUOTES):
        return "has a quote that would become part of the path", "Leave the quotes out."
    if re.match(r"[A-Za-z]:[\\/]", path) and os.name != "nt":
        return "has a Windows path", "Give a path on this machine."
    if unset := set(re.findall(r"\$\{(\w+)\}", path)) - defined:
        return f"uses the variable {min(unset)}, which is not set", "Write the path out in full."
    return None
