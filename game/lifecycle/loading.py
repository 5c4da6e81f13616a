"""Loads stored documents, repairing any damage: a bad value is reset, and the rest is kept.

Each loader also returns the sections (top-level fields) that it repaired, so that the caller can
back up the original and tell the player. A missing field that has a default is not damage. An
unknown field is, since it may have been renamed without an upgrade.
"""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import reduce
from hashlib import sha256
from operator import getitem
from typing import TypeVar
from uuid import UUID

from pydantic import ValidationError
from pydantic_core import ErrorDetails, from_json

from game.content import Content
from game.grid import ALL_TILES
from game.lifecycle.id_repair import repair_ids
from game.lifecycle.new_run import fresh_save
from game.state.codec import PROFILE, SAVE, Format
from game.state.digger import Tasks
from game.state.profile import Profile
from game.state.run import Cause
from game.state.save import Forecast, NewRunInputs, Save
from game.state.siege import Side
from game.state.upgrades import SAVE_VERSION, Document, NewerSave
from game.units import RATION

T = TypeVar("T")
WHOLE_DOCUMENT = "document"  # reported in place of a section when the JSON itself is damaged
_UNKNOWN_FIELD = "unexpected_keyword_argument"  # the type of pydantic's error

# These fields have no default, but generating new values loses nothing, so it is not damage.
_BACKFILLED = {("run", "run_uuid"), ("run", "start_timestamp")}


def load_run(
    data: bytes, content: Content, make_seeds: Callable[[], NewRunInputs]
) -> tuple[Save, list[str]]:
    """Load a run. `make_seeds` is called only if values from a new run are needed for a repair."""
    save, broken = load(
        SAVE, data, content, lambda: fresh_save(content, replace(make_seeds(), uuid="?"))
    )
    if save.run.run_uuid == "?":
        # Derive the missing id from the seed. A read-only command does not store the repair, and
        # the next load must give the same id, because buttons refer to it.
        digest = sha256(f"run:{save.seeds.luck}".encode()).digest()
        save.run.run_uuid = str(UUID(bytes=digest[:16], version=4))
    _reconcile(save, content)
    return save, broken


def load_profile(data: bytes, content: Content) -> tuple[Profile, list[str]]:
    return load(PROFILE, data, content, Profile)


def load(
    form: Format[T], data: bytes, content: Content, new: Callable[[], T]
) -> tuple[T, list[str]]:
    """Load any document, with repairs taken from `new()`. Raise `NewerSave` if it is too new."""
    value, broken = form.read(data), set[str]()
    if value is None:
        document, broken = _parse(data)
        if broken and form is SAVE:  # A section that has a default may have been cut off too.
            broken |= {section.name for section in fields(Save)} - document.keys()
        broken |= _upgrade(form, document)
        value = _salvage(form, document, new, broken)
    return value, sorted(broken | repair_ids(value, content))


def _upgrade(form: Format[T], document: Document) -> set[str]:
    """Bring the document to the present version, in place. Return the sections found damaged."""
    version = document.pop("version", 1)
    if type(version) is not int or version < 1:
        return {"version"}
    if version > SAVE_VERSION:
        raise NewerSave(version)
    try:
        form.upgrade(document, version)
    except (LookupError, TypeError, ValueError, AttributeError):  # An upgrade met damaged data.
        return {WHOLE_DOCUMENT}
    return set()


def _salvage(form: Format[T], document: Document, new: Callable[[], T], broken: set[str]) -> T:
    """Repair the document until it is valid, and add the sections repaired to `broken`."""
    fresh = None
    # Three passes: drop unknown fields, then reset invalid fields and entries, then whole sections.
    for depth in (None, 2, 1):
        try:
            return form.adapter.validate_python(document, extra="forbid")
        except ValidationError as error:
            errors = error.errors(include_url=False, include_input=False)
        broken |= {str(detail["loc"][0]) for detail in errors if not _is_backfilled(detail)}
        fresh = fresh or form.adapter.dump_python(new(), mode="json", by_alias=True)
        if depth is None:
            for *parents, key in (f["loc"] for f in errors if f["type"] == _UNKNOWN_FIELD):
                del reduce(getitem, parents, document)[key]  # type: ignore[arg-type]
            continue
        # Backwards, so that dropping one entry of a list does not move the next to be dropped.
        for location in reversed(dict.fromkeys(detail["loc"][:depth] for detail in errors)):
            _reset(document, fresh, location)
    return form.adapter.validate_python(document)


def _is_backfilled(detail: ErrorDetails) -> bool:
    return detail["type"] == "missing" and detail["loc"] in _BACKFILLED


def _parse(data: bytes) -> tuple[Document, set[str]]:
    """Return as much of the JSON as can be read, and `WHOLE_DOCUMENT` if that is not all."""
    for is_truncated in (False, True):
        try:
            document = from_json(data, allow_partial=is_truncated)
        except ValueError:
            continue
        if isinstance(document, dict):
            # Drop the last section of a truncated document: it may parse with a number cut short.
            whole = list(document.items())[: -1 if is_truncated else None]
            return dict(whole), {WHOLE_DOCUMENT} if is_truncated else set()
    return {}, {WHOLE_DOCUMENT}


def _reset(document: Document, fresh: Document, location: tuple[int | str, ...]) -> None:
    """Replace the value at `location` with that in `fresh`, or drop it if `fresh` has none."""
    name, key = str(location[0]), location[-1]
    section = document.get(name)
    if len(location) > 1 and isinstance(section, list) and isinstance(key, int):
        del section[key]
    elif len(location) > 1 and isinstance(section, dict):
        section.pop(key, None)
        if key in (fresh[name] or ()):
            section[key] = fresh[name][key]
    else:
        document[name] = fresh[name]


def _reconcile(save: Save, content: Content) -> None:
    """Correct values that are valid alone but contradict another section or the tables."""
    run, forecast, rules = save.run, save.forecast, content.rules
    if not forecast.tank_dry:  # It is empty too if that machine has left the tables.
        forecast.tank_dry_at = None
    if forecast.made_at > save.clock.seconds or (forecast.death_at is None) != (not forecast.cause):
        save.forecast = Forecast()
    if run.is_dead and run.cause_of_death in (Cause.NONE, Cause.ABANDONED):
        run.cause_of_death = Cause.MAW_BREACH
    refuge = save.refuge
    refuge.is_sealed = run.is_dead and (refuge.is_sealed or run.cause_of_death is Cause.SEALED)
    save.update_pause(by_player=save.clock.is_paused)
    for keys in (run.challenges, save.training.perks, save.standing_orders.materials):
        keys[:] = dict.fromkeys(keys)
    worn = run.cosmetics_loadout.values()
    run.cosmetics_loadout = {content.looks[key].slot.value: key for key in worn}
    for order in save.crafts_underway.values():
        order.progress = min(order.progress, order.batch_seconds - 1)
    food, water, full = save.survival.food, save.survival.water, rules.supplies.meter * RATION
    food.meter, water.meter, food.well = min(food.meter, full), min(water.meter, full), 0
    if len(save.tasks.tiles) != len(save.tasks.positions):
        save.tasks = Tasks(goal=save.tasks.goal)  # A repair dropped an entry: clear the dig queue.
    latest = save.clock.seconds + rules.hollow.sealed_seconds
    save.hollow.opens_at = min(save.hollow.opens_at, latest)
    for front, side in zip(save.maw.fronts, (Side.EAST, Side.WEST), strict=False):
        front.side = side
    if 0 in save.inventory.values():
        save.inventory = {key: amount for key, amount in save.inventory.items() if amount}
    save.world.rubble &= save.world.dug & ALL_TILES
