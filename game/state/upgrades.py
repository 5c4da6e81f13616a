"""Migrations of the stored JSON documents, one per version. Add new ones; never edit old ones."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.state.upgrade_omens import replace_trials

Document = dict[str, Any]
Change = Callable[[Document], None]

_PIT_LOAD_TICKS = 5_400_000  # The charge of one load of fuel in a charcoal pit.


class Upgrade(NamedTuple):
    """One version's changes. Each edits JSON in place, using no game class or data table."""

    save: Change | None = None  # also applied to the snapshot of a save that is taken at a death
    profile: Change | None = None
    summary: Change | None = None  # in a save, or stored apart as an unread away summary
    hold: Change | None = None


def _drop_display_text(summary: Document) -> None:
    summary.pop("elapsed_display", None)
    summary.pop("warnings", None)


def _delay_first_omen(save: Document) -> None:
    """Start the new omens (timed events) after the 16 days that a game's forecast covered."""
    run = save.get("run")
    day = run.get("days_survived") if isinstance(run, dict) else None
    if isinstance(day, int) and day > 0:
        save["omens"] = {"first_day": day + 17}


def _group_dm_settings(profile: Document) -> None:
    settings = profile.get("settings", {})
    keys = [key for key in settings if key.endswith("_dm")]
    settings["dms"] = {key.removesuffix("_dm"): settings.pop(key) for key in keys}


def _convert_maw_setback(save: Document) -> None:
    """Replace the fields for the Maw's slowdown after a breach with the `lost_time` condition.

    The Maw is the monster at the wall. Its bite stays as low as it was, and the condition (a timed
    effect) makes it catch up no sooner and no faster than before.
    """
    maw, run, conditions = save.get("maw"), save.get("run"), save.get("conditions", [])
    if not isinstance(maw, dict):
        return
    behind, until = maw.pop("days_behind", 0), maw.pop("sated_until", 0)
    day = run.get("days_survived") if isinstance(run, dict) else None
    match behind, until, day, conditions:
        case int(), int(), int(today), list() if behind > 0:
            first = max(until, today)
            days = {"from_day": first, "until_day": first + behind}
            save["conditions"] = [*conditions, {"id": "lost_time", **days, "strength": 1000}]


def _reset_perks(save: Document) -> None:
    """Let the player choose perks again, because this version replaced all of them."""
    training = save.get("training")
    if isinstance(training, dict) and training.get("perks"):
        training |= {"perks": [], "perks_returned": True}


def _add_summary_breakdowns(summary: Document) -> None:
    """Fill in the new breakdowns by cause: gains count as gifts, and losses have a blank cause."""
    gained = summary.get("resources_gained")
    if isinstance(gained, dict) and gained:
        summary.setdefault("given", dict(gained))
    if left := summary.get("villagers_left"):
        summary.setdefault("taken", {"": {"souls": left}})
    if dead := summary.get("villagers_lost_black_rot"):
        summary.setdefault("rot_deaths", {"": dead})


def _drop_scout(save: Document) -> None:
    """Drop the state of the scout, a trader. Each trade was settled at once, so nothing is owed."""
    council = save.get("council")
    if isinstance(council, dict):
        council.pop("scout_depth", None)
        council.pop("offers_taken", None)


def _return_changed_perks(save: Document) -> None:
    """Let the player choose again each perk that version 8 changed, which is all but six."""
    unchanged = "perfect_stranger snares leftovers goose_grease more_coal barn_dance"
    training: Any = save.get("training")
    match training:
        case {"perks": list(perks)}:
            kept = [key for key in perks if key in unchanged.split()]
            if kept != perks:
                training |= {"perks": kept, "perks_returned": True}


def _replace_charcoal(save: Document) -> None:
    """Turn the charcoal in store or on order into coal. retired.toml converts any other."""
    match save:
        case {"inventory": dict(stock), "crafts_underway": dict(orders), "run": dict(run)}:
            held = stock.pop("charcoal", 0) + orders.pop("charcoal", {}).get("batches", 0)
            if held or "charcoal" in run.get("peaks", {}):
                _pay_back(save, "charcoal_exchanged", {"coal": held})


def _remove_charcoal_pit(save: Document) -> None:
    """Pay back the building's price, and its fuel. A part of a load counts as a whole one."""
    match save:
        case {"inventory": dict(), "machines": {"charcoal_pit": {"charge": int(charge)}}}:
            del save["machines"]["charcoal_pit"]
            loads = -(-charge // _PIT_LOAD_TICKS)
            _pay_back(save, "pit_paid_back", {"dirt": 40, "brick": 10, "wood": 4 * loads})


def _pay_back(save: Document, note: str, goods: dict[str, int]) -> None:
    """Add goods to the stores, with a note that tells the player."""
    stock, peaks = save["inventory"], save.get("run", {}).get("peaks", {})
    goods = {good: amount for good, amount in goods.items() if amount}
    for good, amount in goods.items():
        stock[good] = stock.get(good, 0) + amount
        peaks[good] = max(peaks.get(good, 0), stock[good])
    save["notes"].append({"kind": note, "goods": goods})


def _note_changes(save: Document) -> None:
    """List what the player is to be told of version 8."""
    kinds = ["work_and_brace"]
    match save:
        case {"omens": {"met": [_, *_]} | {"current": dict()}}:
            kinds.append("omens_changed")
    match save:
        case {"run": {"traits": [_, *_]}}:
            kinds.append("traits_kept")
    match save:
        case {"training": {"perks_returned": True}}:
            kinds.append("perks_returned")
    match save:
        case {"relics": {"kept": dict(kept)}} if kept:
            kinds.append("relics_changed")
    save["notes"] = [{"kind": kind} for kind in kinds]


def _save_to_8(save: Document) -> None:
    replace_trials(save)
    _drop_scout(save)
    _return_changed_perks(save)
    _note_changes(save)
    _replace_charcoal(save)
    _remove_charcoal_pit(save)


def _drop_traits_met(profile: Document) -> None:
    profile.pop("traits_met", None)


UPGRADES = [
    Upgrade(summary=_drop_display_text),  # to 2
    Upgrade(save=_delay_first_omen),  # to 3
    Upgrade(profile=_group_dm_settings),  # to 4
    Upgrade(save=_convert_maw_setback),  # to 5
    Upgrade(save=_reset_perks),  # to 6
    Upgrade(summary=_add_summary_breakdowns),  # to 7
    Upgrade(save=_save_to_8, profile=_drop_traits_met),  # to 8
]

# Every kind of document shares this version. A document with no version key is version 1.
SAVE_VERSION = 1 + len(UPGRADES)


def is_from_first_release(data: bytes) -> bool:
    """Whether the document is version 1. Every later one starts with its version key."""
    return not data.startswith(b'{"version"')


class NewerSave(Exception):
    """Raised for a document that a later release wrote, which must not be read or changed."""

    def __init__(self, version: int) -> None:
        super().__init__(
            f"The save was written by a newer version of Mawbound "
            f"(save version {version}, and this version reads up to {SAVE_VERSION})."
        )
