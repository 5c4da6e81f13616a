"""Copies a save or a profile much faster than `copy.deepcopy`, to simulate ahead on the copy."""

from typing import Any, TypeVar

from game.state.events import Event
from game.state.profile import Score
from game.state.run import Ancestor, Gravestone

T = TypeVar("T")


def copy_record(record: T) -> T:
    """Return a deep copy of a dataclass, sharing only the parts that never change."""
    copy: T = _copy(record)
    return copy


def _copy(value: Any) -> Any:
    # Records of the past never change, so they are shared, which keeps a long game quick to copy.
    if value is None or isinstance(value, (int, str, tuple, Event, Ancestor, Gravestone, Score)):
        return value
    if isinstance(value, list):
        return [_copy(item) for item in value]
    if isinstance(value, dict):
        return {key: _copy(item) for key, item in value.items()}
    record_type: Any = type(value)
    field_names = record_type.__dataclass_fields__  # Fails for a float or set: saves have none.
    copy = record_type.__new__(record_type)
    for name in field_names:
        setattr(copy, name, _copy(getattr(value, name)))
    return copy
