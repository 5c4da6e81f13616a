"""Faults that types cannot see: ids that the tables lack, and sections at odds with themselves."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import TypeVar

from game.content import Content
from game.grid import EVERYWHERE
from game.state.events import Event, Happened
from game.state.profile import Profile
from game.state.run import Cause, Loadout
from game.state.save import Save
from game.state.sections import DEEPER, RUBBLE, Forecast, Side, Tasks
from game.state.summary import Summary
from game.systems.siege.maw import new_front
from game.units import FOOD, RATION, WATER

V = TypeVar("V")


def mend_run(save: Save, content: Content) -> set[str]:
    """Drop or clamp what is wrong, and name the sections in which something was."""
    broken = {section for section, mended in _run_checks(save, content) if mended}
    _reconcile(save, content)
    return broken


def mend_profile(profile: Profile, content: Content) -> set[str]:
    """Rows are history, so they lose only what can no longer be named or drawn."""
    mended = False
    for row in profile.top_runs:
        mended |= _undress(row.cosmetics, content) | _drop(row.challenges, content.challenges)
        if row.calling and row.calling not in content.callings:
            row.calling, mended = "", True
    return {"top_runs"} if mended else set()


def _run_checks(save: Save, content: Content) -> Iterator[tuple[str, bool]]:
    materials = content.materials
    yield "run", _mend_counters(save, content)
    yield "inventory", _forget(save.inventory, materials)
    yield "picks", _forget(save.picks, content.picks)
    yield "machines", _forget(save.machines, content.buildings)
    yield "crafts_underway", _mend_crafts(save, content)
    yield "training", _forget(save.training.nodes, content.skills)
    yield "training", _drop(save.training.perks, content.perks)
    yield "standing_orders", _mend_orders(save, content)
    yield "maw", _mend_maw(save, content)
    yield "world", _forget(save.world.mined, materials)
    yield "tasks", _mend_tasks(save, content)
    yield "survival", _mend_survival(save, content)
    yield "journal", _mend_events(save.journal, content)
    yield "summary", _mend_summary(save.summary, content)
    for stone in save.gravestones:
        yield "gravestones", _forget(stone.goods, materials)
    for ancestor in save.lineage:
        yield "lineage", _undress(ancestor.cosmetics or {}, content)
        if ancestor.calling and ancestor.calling not in content.callings:
            ancestor.calling = ""
            yield "lineage", True
    if save.hollow.expedition:
        yield "hollow", _forget(save.hollow.expedition.loot, materials)
    if save.council.request and save.council.request not in content.requests:
        save.council.request = ""
        yield "council", True


def _reconcile(save: Save, content: Content) -> None:
    """What follows from other sections is brought into line with them, and nothing is lost."""
    if not _is_sound(save.forecast, save.clock.seconds, content):
        save.forecast = Forecast()
    if save.run.is_dead or save.hollow.expedition:
        save.clock.is_paused = True
    latest = save.clock.seconds + content.rules.hollow.sealed_seconds
    save.hollow.opens_at = min(save.hollow.opens_at, latest)
    fronts, dared = save.maw.fronts, save.run.challenges
    if len(fronts) == 1 and any(content.challenges[key].west_front for key in dared):
        fronts.append(new_front(content.rules, Side.WEST))
    if 0 in save.inventory.values():
        save.inventory = {key: amount for key, amount in save.inventory.items() if amount}
    save.world.rubble &= save.world.dug & EVERYWHERE


def _is_sound(forecast: Forecast, now: int, content: Content) -> bool:
    return (
        forecast.made_at <= now
        and (forecast.death_at is None) == (not forecast.cause)
        and (forecast.tank_dry_at is None or forecast.tank_dry in content.buildings)
    )


def _forget(held: dict[str, V], table: Mapping[str, object]) -> bool:
    if held.keys() <= table.keys():
        return False
    for key in held.keys() - table.keys():
        del held[key]
    return True


def _drop(keys: list[str], known: Collection[str]) -> bool:
    kept = [key for key in dict.fromkeys(keys) if key in known]
    mended, keys[:] = len(kept) < len(keys), kept
    return mended


def _undress(loadout: Loadout, content: Content) -> bool:
    looks = content.looks
    wrong = [slot for slot, key in loadout.items() if key not in looks or looks[key].slot != slot]
    for slot in wrong:
        del loadout[slot]
    return bool(wrong)


def _mend_counters(save: Save, content: Content) -> bool:
    run = save.run
    mended = _forget(run.skills, content.skills) | _drop(run.challenges, content.challenges)
    mended |= _forget(run.peaks, content.materials) | _forget(run.machines_built, content.buildings)
    mended |= _forget(run.discovery_types_found, content.discoveries)
    mended |= _undress(run.cosmetics_loadout, content)
    if run.calling and run.calling not in content.callings:
        run.calling, mended = "", True
    if look := run.death_look:
        mended |= _undress(look.cosmetics, content)
        if look.calling and look.calling not in content.callings:
            look.calling, mended = "", True
    if run.is_dead and run.cause_of_death in (Cause.NONE, Cause.ABANDONED):
        run.cause_of_death, mended = Cause.MAW_BREACH, True
    if run.astrolabe_uses > _MOST_RITUALS:
        run.astrolabe_uses, mended = _MOST_RITUALS, True
    return mended


# Each ritual costs more than the last, so no run comes near this; each also adds to the terrain.
_MOST_RITUALS = 1_000


def _mend_crafts(save: Save, content: Content) -> bool:
    mended = _forget(save.crafts_underway, content.recipes)
    for order in save.crafts_underway.values():
        if order.progress >= order.batch_seconds:
            order.progress, mended = order.batch_seconds - 1, True
    return mended


def _mend_orders(save: Save, content: Content) -> bool:
    chosen, materials = save.standing_orders.materials, content.materials
    return _drop(chosen, [key for key in chosen if key in materials and materials[key].wall_hp])


def _mend_maw(save: Save, content: Content) -> bool:
    maw = save.maw
    mended = _forget(maw.familiarity, content.materials) | _forget(maw.chewed, content.materials)
    for front, side in zip(maw.fronts, (Side.EAST, Side.WEST), strict=False):
        known = [layer for layer in front.layers if layer.material in content.materials]
        if front.side is not side or len(known) < len(front.layers):
            front.side, front.layers, mended = side, known, True
    return mended


def _mend_tasks(save: Save, content: Content) -> bool:
    """A route with a hole in it is no route, and costs nothing to plan again."""
    tasks = save.tasks
    unknown = set(tasks.tiles).difference(content.materials, content.discoveries, [RUBBLE])
    goal_is_known = tasks.goal == DEEPER or tasks.goal in content.materials
    if not unknown and goal_is_known and len(tasks.tiles) == len(tasks.positions):
        return False
    save.tasks = Tasks()
    return True


def _mend_survival(save: Save, content: Content) -> bool:
    food, water, full = (
        save.survival.food,
        save.survival.water,
        content.rules.supplies.meter * RATION,
    )
    if food.meter <= full and water.meter <= full and not food.well:
        return False
    food.meter, water.meter, food.well = min(food.meter, full), min(water.meter, full), 0
    return True


def _mend_summary(summary: Summary, content: Content) -> bool:
    return (
        _forget(summary.resources_gained, content.materials)
        | _forget(summary.resources_spent, content.materials)
        | _forget(summary.crafted, content.recipes)
        | _forget(summary.discoveries, content.discoveries)
        | _mend_events(summary.events, content)
    )


def _mend_events(events: list[Event], content: Content) -> bool:
    subjects = _subjects(content)
    kept = [e for e in events if e.kind not in subjects or e.subject in subjects[e.kind]]
    mended, events[:] = len(kept) < len(events), kept
    return mended


@cache
def _subjects(content: Content) -> dict[Happened, Collection[str]]:
    """What the subject of each kind of event must be."""
    return {
        Happened.DISCOVERY: content.discoveries,
        Happened.STRATUM_REACHED: content.strata,
        Happened.PICK_BROKE: content.picks,
        Happened.CRAFTED: content.recipes,
        Happened.BUILT: content.buildings,
        Happened.TANK_DRY: content.buildings,
        Happened.LANDMARK_LEFT: content.buildings,
        Happened.STORE_EMPTY: (FOOD, WATER),
        Happened.LOOK_EARNED: content.looks,
        Happened.GOAL_DONE: content.goals,
        Happened.NODE_LEARNED: content.skills,
        Happened.REQUEST_OPENED: content.requests,
        Happened.REQUEST_FULFILLED: content.requests,
        Happened.REQUEST_DENIED: content.requests,
        Happened.MAW_ARRIVED: tuple(Side),
        Happened.WALLS_DOWN: tuple(Side),
        Happened.CALLING_CHOSEN: ("", *content.callings),
        Happened.DIED: tuple(Cause),
    }
