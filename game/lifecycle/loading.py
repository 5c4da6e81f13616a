"""The defensive load. What is missing or broken takes a new run's value, and the rest is kept.

Each loader also names the sections that it had to mend, so that the caller can set the original
aside and say so. A field that an older save simply lacks is not a fault.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, from_json

from game.content import Content
from game.lifecycle.mending import mend_profile, mend_run
from game.lifecycle.new_run import fresh_save
from game.state.codec import PROFILE, SAVE, dump_profile, dump_run
from game.state.profile import Profile
from game.state.save import RunSeeds, Save

__all__ = ["dump_profile", "dump_run", "load_profile", "load_run"]

T = TypeVar("T")
Document = dict[str, Any]
WHOLE_DOCUMENT = "document"

# These have no default, as they differ for each run, but nothing is lost by minting them anew.
_BACKFILLED = {("run", "run_uuid"), ("run", "start_timestamp")}


def load_run(data: bytes, content: Content, seeds: RunSeeds) -> tuple[Save, list[str]]:
    """`seeds` are used only for what the save has lost."""
    save, broken = _load(SAVE, data, lambda: fresh_save(content, seeds))
    return save, sorted(broken | mend_run(save, content))


def load_profile(data: bytes, content: Content) -> tuple[Profile, list[str]]:
    profile, broken = _load(PROFILE, data, Profile)
    return profile, sorted(broken | mend_profile(profile, content))


def _load(adapter: TypeAdapter[T], data: bytes, new: Callable[[], T]) -> tuple[T, set[str]]:
    try:
        return adapter.validate_json(data), set()
    except ValidationError:
        document, broken = _parse(data)
    fresh = adapter.dump_python(new(), mode="json", by_alias=True)
    # The first pass replaces single fields and entries; what is still wrong then loses its section.
    for depth in (2, 1):
        try:
            return adapter.validate_python(document), broken
        except ValidationError as error:
            faults = error.errors(include_url=False, include_input=False)
        broken |= {str(fault["loc"][0]) for fault in faults if not _is_backfilled(fault)}
        # Backwards, so that dropping one entry of a list does not move the next to be dropped.
        for place in reversed(dict.fromkeys(fault["loc"][:depth] for fault in faults)):
            _reset(document, fresh, place)
    return adapter.validate_python(document), broken


def _is_backfilled(fault: ErrorDetails) -> bool:
    return fault["type"] == "missing" and fault["loc"] in _BACKFILLED


def _parse(data: bytes) -> tuple[Document, set[str]]:
    for cut_short in (False, True):
        try:
            document = from_json(data, allow_partial=cut_short)
        except ValueError:
            continue
        if isinstance(document, dict):
            # The section that the cut fell in may look whole, with a number short of its digits.
            whole = list(document.items())[: -1 if cut_short else None]
            return dict(whole), {WHOLE_DOCUMENT} if cut_short else set()
    return {}, {WHOLE_DOCUMENT}


def _reset(document: Document, fresh: Document, place: tuple[int | str, ...]) -> None:
    name, key = str(place[0]), place[-1]
    section = document.get(name)
    if len(place) > 1 and isinstance(section, list) and isinstance(key, int):
        del section[key]
    elif len(place) > 1 and isinstance(section, dict):
        section.pop(key, None)
        if key in fresh[name]:
            section[key] = fresh[name][key]
    else:
        document[name] = fresh[name]
