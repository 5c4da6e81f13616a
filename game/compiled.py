"""What the program needs to know about its own build.

A wheel has the rules compiled to C by mypyc (see hatch_build.py), with their source beside them.
A checkout, or an install on a machine with no C compiler, interprets the same source.
"""

import ast
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import get_args, get_type_hints

from game import units

_ROOT = Path(__file__).parents[1]


def is_compiled() -> bool:
    return not units.__file__.endswith(".py")


def is_checkout() -> bool:
    """Whether the program runs from a clone of the repository, and not from an installed wheel."""
    return (_ROOT / "hatch_build.py").exists()


def describe_build() -> str:
    """Return how the rules run, as text to follow the label "Rules:"."""
    if is_compiled():
        return "compiled"
    if is_checkout():
        return "interpreted, as always in a checkout. `make run` compiles them"
    return (
        "interpreted, which is slower. To compile them, add a C compiler and Python's headers, "
        "and install again with no MAWBOUND_INTERPRET"
    )


def restore_field_types(hint: object) -> None:
    """Give a compiled dataclass, and each one inside it, the field types that its source states.

    mypyc reduces `list[Layer]` to `list` and drops `Annotated` limits, so pydantic would check
    almost nothing. Call this before making a `TypeAdapter`. Interpreted classes are left alone.
    """
    for argument in get_args(hint):
        restore_field_types(argument)
    if not (isinstance(hint, type) and is_dataclass(hint)):
        return
    if hasattr(hint, "__mypyc_attrs__"):
        _restore_from_source(hint)
    for field in fields(hint):
        restore_field_types(field.type)


@cache
def _restore_from_source(record: type) -> None:
    (definition,) = (node for node in _classes(record.__module__) if node.name == record.__name__)
    record.__annotations__ = {
        ast.unparse(line.target): ast.unparse(line.annotation)
        for line in definition.body
        if isinstance(line, ast.AnnAssign)
    }
    record.__annotations__ = get_type_hints(record, include_extras=True)
    for field in fields(record):
        field.type = record.__annotations__[field.name]
    # Without this, pydantic would write to an instance's `__dict__`, and these have none.
    record.__slots__ = ()  # type: ignore[attr-defined]


@lru_cache(maxsize=4)
def _classes(module: str) -> list[ast.ClassDef]:
    source = (_ROOT / module.replace(".", "/")).with_suffix(".py").read_text("utf-8")
    return [node for node in ast.parse(source).body if isinstance(node, ast.ClassDef)]
