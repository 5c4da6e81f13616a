"""The defensive load. What is missing or broken takes a new run's value, and the rest is kept.

Each loader also names the sections that it had to mend, so that the caller can set the original
aside and say so. A field that an older save simply lacks is not a fault, but one that the code does
not know is: it may be a field that was renamed with no upgrade.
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
from game.grid import EVERYWHERE
from game.lifecycle.mending import mend_ids
from game.lifecycle.new_run import fresh_save
from game.state.codec import PROFILE, SAVE, Format, dump_profile, dump_run
from game.state.profile import Profile
from game.state.run import Cause
from game.state.save import RunSeeds, Save
from game.state.sections import Forecast, Side, Tasks
from game.state.upgrades import SAVE_VERSION, Document, NewerSave
from game.units import RATION

__all__ = ["dump_profile", "dump_run", "load", "load_profile", "load_run"]

T = TypeVar("T")
WHOLE_DOCUMENT = "document"
_UNKNOWN_FIELD = "unexpected_keyword_argument"

# These have no default, as they differ for each run, but nothing is lost by minting them anew.
_BACKFILLED = {("run", "run_uuid"), ("run", "start_timestamp")}


def load_run(
    data: bytes, content: Content, spare: Callable[[], RunSeeds]
) -> tuple[Save, list[str]]:
    """`spare` seeds are asked for only if the save has lost something."""
    save, broken = load(
        SAVE, data, content, lambda: fresh_save(content, replace(spare(), uuid="?"))
    )
    if save.run.run_uuid == "?":
        # Not drawn: a look stores nothing, and the next must find the run that its buttons name.
        digest = sha256(f"run:{save.seeds.luck}".encode()).digest()
        save.run.run_uuid = str(UUID(bytes=digest[:16], version=4))
    _reconcile(save, content)
    return save, broken


def load_profile(data: bytes, content: Content) -> tuple[Profile, list[str]]:
    return load(PROFILE, data, content, Profile)


def load(
    form: Format[T], data: bytes, content: Content, new: Callable[[], T]
) -> tuple[T, list[str]]:
    """Raises `NewerSave`, and nothing else."""
    value, broken = form.read(data), set[str]()
    if value is None:
        document, broken = _parse(data)
        if broken and form is SAVE:  # A section that has a default may have been cut off too.
            broken |= {section.name for section in fields(Save)} - document.keys()
        broken |= _upgrade(form, document)
        value = _salvage(form, document, new, broken)
    return value, sorted(broken | mend_ids(value, content))


def _upgrade(form: Format[T], document: Document) -> set[str]:
    version = document.pop("version", 1)
    if type(version) is not int or version < 1:
        return {"version"}
    if version > SAVE_VERSION:
        raise NewerSave(version)
    try:
        form.upgrade(document, version)
    except (LookupError, TypeError, ValueError, AttributeError):  # It met a damaged part.
        return {WHOLE_DOCUMENT}
    return set()


def _salvage(form: Format[T], document: Document, new: Callable[[], T], broken: set[str]) -> T:
    fresh = None
    # Unknown fields go first, then wrong fields and entries, and at last whole sections.
    for depth in (None, 2, 1):
        try:
            return form.adapter.validate_python(document, extra="forbid")
        except ValidationError as error:
            faults = error.errors(include_url=False, include_input=False)
        broken |= {str(fault["loc"][0]) for fault in faults if not _is_backfilled(fault)}
        fresh = fresh or form.adapter.dump_python(new(), mode="json", by_alias=True)
        if depth is None:
            for *parents, key in (f["loc"] for f in faults if f["type"] == _UNKNOWN_FIELD):
                del reduce(getitem, parents, document)[key]  # type: ignore[arg-type]
            continue
        # Backwards, so that dropping one entry of a list does not move the next to be dropped.
        for place in reversed(dict.fromkeys(fault["loc"][:depth] for fault in faults)):
            _reset(document, fresh, place)
    return form.adapter.validate_python(document)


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
        if key in (fresh[name] or ()):
            section[key] = fresh[name][key]
    else:
        document[name] = fresh[name]


def _reconcile(save: Save, content: Content) -> None:
    """What follows from other sections, or from the tables, is brought into line with them."""
    run, forecast, rules = save.run, save.forecast, content.rules
    if (
        forecast.made_at > save.clock.seconds
        or (forecast.death_at is None) != (not forecast.cause)
        or (forecast.tank_dry_at is not None and not forecast.tank_dry)
    ):
        save.forecast = Forecast()
    if run.is_dead and run.cause_of_death in (Cause.NONE, Cause.ABANDONED):
        run.cause_of_death = Cause.MAW_BREACH
    refuge = save.refuge
    refuge.is_sealed = run.is_dead and (refuge.is_sealed or run.cause_of_death is Cause.SEALED)
    save.settle_pause(asked=save.clock.is_paused)
    for keys in (run.challenges, save.training.perks, save.standing_orders.materials):
        keys[:] = dict.fromkeys(keys)
    worn = run.cosmetics_loadout.values()
    run.cosmetics_loadout = {content.looks[key].slot.value: key for key in worn}
    for order in save.crafts_underway.values():
        order.progress = min(order.progress, order.batch_seconds - 1)
    food, water, full = save.survival.food, save.survival.water, rules.supplies.meter * RATION
    food.meter, water.meter, food.well = min(food.meter, full), min(water.meter, full), 0
    if len(save.tasks.tiles) != len(save.tasks.positions):
        save.tasks = Tasks(goal=save.tasks.goal)  # A route with a hole in it is planned again.
    latest = save.clock.seconds + rules.hollow.sealed_seconds
    save.hollow.opens_at = min(save.hollow.opens_at, latest)
    for front, side in zip(save.maw.fronts, (Side.EAST, Side.WEST), strict=False):
        front.side = side
    if 0 in save.inventory.values():
        save.inventory = {key: amount for key, amount in save.inventory.items() if amount}
    save.world.rubble &= save.world.dug & EVERYWHERE
