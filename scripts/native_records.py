"""Spells a module's dataclasses out as mypyc needs them, in the copy that it compiles.

mypyc lays a record out as a C struct only under a plain `@dataclass`, leaves its `__init__` to the
interpreter, and erases the types of its fields. With those three mended, a forecast runs twice as
fast as it would compiled. What is added goes on blank lines, so a traceback's numbers stay true.
"""

import ast
import re

from game.state import forks
from game.state.profile import Profile
from game.state.save import Save

_IMPORTS = (
    "from dataclasses import dataclass; from mypy_extensions import mypyc_attr; "
    "from game.compiled import retype"
)
_AS_ENTRY = "@dataclass(frozen=True, kw_only=True, eq=False)"
_WITH_PYTHONS_NEW = "@mypyc_attr(allow_interpreted_subclasses=True)"
"""Otherwise `__new__` would call `__init__`, and pydantic calls it with no arguments."""


def with_native_records(source: str) -> str:
    module, lines, retyped = ast.parse(source), [*source.splitlines(), ""], []
    for record in module.body:
        if not (isinstance(record, ast.ClassDef) and record.decorator_list):
            continue
        at = record.decorator_list[0].lineno - 1
        fields = [node for node in record.body if isinstance(node, ast.AnnAssign)]
        hints = {ast.unparse(field.target): ast.unparse(field.annotation) for field in fields}
        is_entry = lines[at] == "@entry"
        retyped.append(f"retype({record.name}, {hints}, {is_entry})")
        lines[at] = _AS_ENTRY if is_entry else re.sub(r"slots=True,? ?", "", lines[at])
        if not is_entry and "__post_init__" not in ast.unparse(record):
            _fill(lines, at - 1, _WITH_PYTHONS_NEW)
            # A frozen record refuses its own `__init__`. mypy holds the source to `frozen`.
            lines[at] = lines[at].replace("frozen=", "unsafe_hash=").replace("(", "(init=False, ")
            _fill(lines, record.end_lineno, _init(fields, kw_only="kw_only" in lines[at]))
    if retyped:
        _fill(lines, module.body[0].end_lineno, _IMPORTS)
    return "\n".join([*lines, *retyped])


def native_forks() -> str:
    """`game/state/forks.py`, with the functions that it makes as it loads written out."""
    lines = []
    for name, record in ("fork_run", Save), ("fork_profile", Profile):
        fork = getattr(forks, name)
        kinds = fork.classes
        lines += [f"from {k.__module__} import {k.__name__} as {key}" for key, k in kinds.items()]
        own = next(key for key, kind in kinds.items() if kind is record)
        lines.append(f"def {name}(old: {own}) -> {own}: return {fork.source}")
    return "\n".join(lines)


def _fill(lines: list[str], at: int, code: str) -> None:
    if lines[at]:
        raise ValueError(f"Line {at + 1} must be blank, and is {lines[at]!r}")
    lines[at] = code


def _init(fields: list[ast.AnnAssign], *, kw_only: bool) -> str:
    parameters, steps = ["self", "*"] if kw_only else ["self"], []
    for field in fields:
        name, hint = ast.unparse(field.target), ast.unparse(field.annotation)
        given = _options(field.value)
        if factory := given.get("default_factory"):
            parameters.append(f"{name}: {hint} | None = None")
            steps.append(f"self.{name} = {factory}() if {name} is None else {name}")
        else:
            default = f" = {given['default']}" if "default" in given else ""
            parameters.append(f"{name}: {hint}{default}")
            steps.append(f"self.{name} = {name}")
    return f"    def __init__({', '.join(parameters)}) -> None: {'; '.join(steps)}"


def _options(value: ast.expr | None) -> dict[str | None, str]:
    if isinstance(value, ast.Call) and ast.unparse(value.func) == "field":
        return {keyword.arg: ast.unparse(keyword.value) for keyword in value.keywords}
    return {} if value is None else {"default": ast.unparse(value)}
