"""Deep copies of saved records. Every forecast begins with one, so each is compiled from the types.

That is several times faster than reloading a dump, and a new field needs nothing here.
"""

from collections.abc import Callable, Container
from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Annotated, TypeVar, Union, get_args, get_origin

T = TypeVar("T")


def copier(record: type[T], sharing: Container[type] = ()) -> Callable[[T], T]:
    """Records of the types in `sharing` are not copied, so nobody may change one."""
    classes: dict[str, type] = {}

    def copied(value: str, kind: object) -> str:
        """An expression for a copy of `value`. For what cannot change, that is `value` itself."""
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return copied(value, parts[0])
        if origin in (Union, UnionType):
            (present,) = (copied(value, part) for part in parts if part is not NoneType)
            return value if present == value else f"(None if {value} is None else {present})"
        if origin in (list, dict):
            each = value.replace(".", "_") + "_item"
            if (item := copied(each, parts[-1])) == each:
                return f"{value}.copy()"
            if origin is list:
                return f"[{item} for {each} in {value}]"
            return f"{{key: {item} for key, {each} in {value}.items()}}"
        if origin is tuple and all(copied("x", part) == "x" for part in parts):
            return value
        if isinstance(kind, type) and (issubclass(kind, int | str) or kind in sharing):
            return value
        if not (isinstance(kind, type) and is_dataclass(kind)):
            raise TypeError(f"A save cannot hold {kind}")
        classes[name := f"{kind.__module__}.{kind.__name__}".replace(".", "_")] = kind
        arguments = (
            f"{field.name}=" * (field.kw_only is True) + copied(f"{value}.{field.name}", field.type)
            for field in fields(kind)
        )
        return f"{name}({', '.join(arguments)})"

    source = copied("old", record)
    copy: Callable[[T], T] = eval(f"lambda old: {source}", dict(classes))
    vars(copy).update(source=source, classes=classes)  # For the build, which compiles the forks.
    return copy
