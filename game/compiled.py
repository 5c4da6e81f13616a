"""Finds the rules as `scripts/compile.py` built them when they were installed.

A build is named after the source that it was made from. So after any edit, or where there was no
C compiler, none is found, and Python interprets the same source.
"""

import os
import sys
from functools import cache
from hashlib import sha256
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from pydantic import ConfigDict

OPT_OUT = "MAWBOUND_INTERPRET"
PREFIX = "mawbound_compiled_"


@cache
def fingerprint() -> str:
    paths = sorted(Path(__file__).parent.rglob("*.py"))
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def folder_name() -> str:
    return PREFIX + fingerprint()[:12]


def prefer() -> None:
    found = None if os.environ.get(OPT_OUT) else find_spec(folder_name())
    if found and found.submodule_search_locations:
        sys.meta_path.insert(0, _Finder(Path(found.submodule_search_locations[0])))


def is_in_use() -> bool:
    return any(isinstance(finder, _Finder) for finder in sys.meta_path)


def state() -> str:
    """For the host."""
    if is_in_use():
        return "compiled"
    if os.environ.get(OPT_OUT):
        return f"interpreted, since {OPT_OUT} is set"
    return "interpreted, which is slower. To compile them, install again with cc and Python.h"


def retype(record: Any, hints: dict[str, str], is_entry: bool) -> None:
    """Give a compiled dataclass back the types that mypyc erased, for pydantic to check by."""
    names = vars(sys.modules[record.__module__])
    record.__annotations__ = {name: eval(hint, names) for name, hint in hints.items()}
    for name, kind in record.__annotations__.items():
        record.__dataclass_fields__[name].type = kind
    record.__slots__ = ()  # Or pydantic would write to a `__dict__`, which it does not have.
    if is_entry:
        record.__pydantic_config__ = ConfigDict(extra="forbid")


class _Finder:
    def __init__(self, folder: Path) -> None:
        suffix = EXTENSION_SUFFIXES[0]
        self._files = {
            ".".join(file.relative_to(folder).parts).removesuffix(suffix): file
            for file in folder.rglob(f"*{suffix}")
        }

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:  # noqa: ARG002
        return spec_from_file_location(name, self._files[name]) if name in self._files else None
