"""Checks a path that the host typed, so that a slip does not make a strangely named file."""

import os
import re
from pathlib import Path
from typing import NamedTuple

QUOTES = "\"'`\u201c\u201d\u2018\u2019"
_LOCAL = "Give a path on this machine."


class Trouble(NamedTuple):
    """It never quotes the text, which may hold a token or a password."""

    cause: str
    remedy: str


def trouble_with(path: str) -> Trouble | None:
    if re.search(r"[\0-\x1f]", path):
        return Trouble(
            "has a line break, or a backslash that double quotes have made an escape",
            "Leave the quotes out, or write the path with / and on one line.",
        )
    if path != path.strip(QUOTES):
        return Trouble("has a quote that would become part of the path", "Leave the quotes out.")
    if re.match(r"[A-Za-z]:[\\/]|\\\\", path):
        return None if os.name == "nt" else Trouble("has a Windows path", _LOCAL)
    if re.match(r"[^/\\]+:", path) or path == "-" or _is_a_network_share(path):
        return Trouble(
            "names another machine, a URL or a stream, and only a local file will do",
            f"{_LOCAL} If its name really has a colon, begin it with ./",
        )
    return None


def _is_a_network_share(path: str) -> bool:
    """Only Windows reads `//nas/share` so. Elsewhere it would make a local folder named `/nas`."""
    host = re.match(r"//[^/]+", path)
    return os.name != "nt" and host is not None and not Path(host[0]).exists()
