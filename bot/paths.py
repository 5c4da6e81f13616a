"""Checks a path that the host typed, so that a typo does not create a strangely named file."""

import os
import re
from pathlib import Path
from typing import NamedTuple

QUOTES = "\"'`\u201c\u201d\u2018\u2019"
_USE_A_LOCAL_PATH = "Give a path on this machine."


class Mistake(NamedTuple):
    """What is wrong with a path. It never quotes the path, which may hold a secret."""

    cause: str  # The rest of a sentence that begins with, say, "The backup's path".
    remedy: str


def find_mistake(path: str) -> Mistake | None:
    if re.search(r"[\0-\x1f]", path):
        return Mistake(
            "has a line break, or a backslash that double quotes have made an escape",
            "Leave the quotes out, or write the path with / and on one line.",
        )
    if path != path.strip(QUOTES):
        return Mistake("has a quote that would become part of the path", "Leave the quotes out.")
    if re.match(r"[A-Za-z]:[\\/]|\\\\", path):
        return None if os.name == "nt" else Mistake("has a Windows path", _USE_A_LOCAL_PATH)
    if re.match(r"[^/\\]+:", path) or path == "-" or _is_a_network_share(path):
        return Mistake(
            "names another machine, a URL or a stream, and only a local file will do",
            f"{_USE_A_LOCAL_PATH} If its name really has a colon, begin it with ./",
        )
    return None


def _is_a_network_share(path: str) -> bool:
    """Whether the path is like `//nas/share`, which outside Windows would create `/nas`."""
    host = re.match(r"//[^/]+", path)
    return os.name != "nt" and host is not None and not Path(host[0]).exists()
