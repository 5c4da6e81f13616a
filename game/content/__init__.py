"""Loads the game's numbers, names and text from the TOML files in tables/, and validates them.

Each table's row is a dataclass. They are frozen, since every run shares them, and have `eq=False`,
so that they hash by identity and can be the keys of caches.
"""

import tomllib
from functools import cache
from hashlib import sha256
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from game.compiled import restore_field_types
from game.content.catalogue import HANDS, Content
from game.content.checks import problems

__all__ = ["HANDS", "TABLES", "Content", "ContentError", "load_content"]

TABLES = Path(__file__).parent / "tables"


class ContentError(Exception):
    """The tables are invalid. The message has a line per error, naming the file and the entry."""


@cache
def load_content(folder: Path = TABLES) -> Content:
    tables = {path.stem: _read_file(path) for path in sorted(folder.glob("*.toml"))}
    tables["tales"] = _read_split_table(folder / "tales")
    # Any edit to the code or the tables may bring a digger's death forward. The bot notices the
    # new version and gives each run extra time, so that no digger dies of an update.
    version = sha256(repr((_source_hash(), tables)).encode()).hexdigest()[:12]
    restore_field_types(Content)
    try:
        document = {"version": version, **tables}
        content = TypeAdapter(Content).validate_python(document, extra="forbid")
    except ValidationError as error:
        messages = [
            f"{detail['loc'][0]}.toml: {'.'.join(map(str, detail['loc'][1:]))}: {detail['msg']}"
            for detail in error.errors()
        ]
        raise ContentError("\n".join(messages)) from None
    if messages := problems(content):
        raise ContentError("\n".join(messages))
    return content


def _source_hash() -> str:
    paths = sorted(Path(__file__).parents[1].rglob("*.py"))
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def _read_split_table(folder: Path) -> dict[str, object]:
    table: dict[str, object] = {}
    for path in sorted(folder.glob("*.toml")):
        part = _read_file(path)
        if duplicates := sorted(table.keys() & part.keys()):
            raise ContentError(f"{path.name}: {duplicates[0]}: another file has this id")
        table |= part
    return table


def _read_file(path: Path) -> dict[str, object]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise ContentError(f"{path.name}: {error}") from None
