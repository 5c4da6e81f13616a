"""The game's figures, names and flavour: TOML tables, checked as they load."""

import tomllib
from functools import cache
from hashlib import sha256
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from game.compiled import fingerprint
from game.content.catalogue import HANDS, Content
from game.content.checks import problems

__all__ = ["HANDS", "TABLES", "Content", "ContentError", "load_content"]

TABLES = Path(__file__).parent / "tables"


class ContentError(Exception):
    """One line for each fault, naming the file and the entry."""


@cache
def load_content(folder: Path = TABLES) -> Content:
    tables = {path.stem: _read(path) for path in sorted(folder.glob("*.toml"))}
    tables["tales"] = _read_together(folder / "tales")
    # Any edit to `game/` may move a forecast, so each counts as an update. None then kills.
    version = sha256(repr((fingerprint(), tables)).encode()).hexdigest()[:12]
    try:
        content = TypeAdapter(Content).validate_python({"version": version, **tables})
    except ValidationError as error:
        faults = [
            f"{fault['loc'][0]}.toml: {'.'.join(map(str, fault['loc'][1:]))}: {fault['msg']}"
            for fault in error.errors()
        ]
        raise ContentError("\n".join(faults)) from None
    if faults := problems(content):
        raise ContentError("\n".join(faults))
    return content


def _read_together(folder: Path) -> dict[str, object]:
    """One table that is too long for one file."""
    table: dict[str, object] = {}
    for path in sorted(folder.glob("*.toml")):
        part = _read(path)
        if twice := sorted(table.keys() & part.keys()):
            raise ContentError(f"{path.name}: {twice[0]}: another file has this id")
        table |= part
    return table


def _read(path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise ContentError(f"{path.name}: {error}") from None
