"""How stored documents were reshaped, version by version. Append to the list; never edit it."""

from collections.abc import Callable
from typing import Any, NamedTuple

Document = dict[str, Any]
Change = Callable[[Document], None]


class Upgrade(NamedTuple):
    """Each change edits the JSON in place, and knows nothing of today's classes or tables."""

    save: Change | None = None  # a death's snapshot too
    profile: Change | None = None
    summary: Change | None = None  # in a save, or in returns that wait to be read
    hold: Change | None = None


def _drop_wording(summary: Document) -> None:
    summary.pop("elapsed_display", None)
    summary.pop("warnings", None)


def _give_notice_of_omens(save: Document) -> None:
    """The first comes no sooner than the far edge of the forecast, which was 16 days."""
    run = save.get("run")
    day = run.get("days_survived") if isinstance(run, dict) else None
    if isinstance(day, int) and day > 0:
        save["omens"] = {"first_day": day + 17}


def _gather_dms(profile: Document) -> None:
    settings = profile.get("settings", {})
    keys = [key for key in settings if key.endswith("_dm")]
    settings["dms"] = {key.removesuffix("_dm"): settings.pop(key) for key in keys}


def _let_a_setback_run_out(save: Document) -> None:
    """The bite stays as low, and makes up its lost days no sooner and no faster than promised."""
    maw, run, held = save.get("maw"), save.get("run"), save.get("conditions", [])
    if not isinstance(maw, dict):
        return
    behind, until = maw.pop("days_behind", 0), maw.pop("sated_until", 0)
    day = run.get("days_survived") if isinstance(run, dict) else None
    match behind, until, day, held:
        case int(), int(), int(today), list() if behind > 0:
            first = max(until, today)
            days = {"from_day": first, "until_day": first + behind}
            save["conditions"] = [*held, {"id": "lost_time", **days, "strength": 1000}]


def _return_perks(save: Document) -> None:
    """Every pair of perks was replaced, so every choice is made afresh."""
    training = save.get("training")
    if isinstance(training, dict) and training.get("perks"):
        training |= {"perks": [], "perks_returned": True}


def _leave_causes_unknown(summary: Document) -> None:
    """Summaries did not say what was dug or made, nor why souls left or what their rot was."""
    gained = summary.get("resources_gained")
    if isinstance(gained, dict) and gained:
        summary.setdefault("given", dict(gained))
    if left := summary.get("villagers_left"):
        summary.setdefault("taken", {"": {"souls": left}})
    if dead := summary.get("villagers_lost_black_rot"):
        summary.setdefault("rot_deaths", {"": dead})


UPGRADES = [
    Upgrade(summary=_drop_wording),  # to 2
    Upgrade(save=_give_notice_of_omens),  # to 3
    Upgrade(profile=_gather_dms),  # to 4
    Upgrade(save=_let_a_setback_run_out),  # to 5
    Upgrade(save=_return_perks),  # to 6
    Upgrade(summary=_leave_causes_unknown),  # to 7
]

SAVE_VERSION = 1 + len(UPGRADES)
"""Of saves, profiles, Holds and unread returns alike. One that names none is of version 1."""


def is_from_first_release(data: bytes) -> bool:
    """Every later document opens with its version."""
    return not data.startswith(b'{"version"')


class NewerSave(Exception):
    """A later release wrote the document. It is neither read nor changed."""

    def __init__(self, version: int) -> None:
        super().__init__(
            f"The save was written by a newer version of Mawbound "
            f"(save version {version}, and this version reads up to {SAVE_VERSION})."
        )
