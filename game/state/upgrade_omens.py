"""Upgrades the omens of a save from version 7, in which each omen set a trial of three tasks.

The trial's score earned marks, which reduced the Maw's bite. The figures here are that version's,
and must not follow the tables.
"""

from typing import Any

_SECONDS_PER_MARK = 7_560  # Each undid 35% of a game day's growth.
_FIRST_DAY, _LATE_DAY = 10, 74  # Aims rose from their first figure to their second between these.
_PAST_AIM = 200  # The permille that each doubling of an aim added to its task.
_RATION = 21_600_000_000  # The sub-units in one unit of food or water.
_KEPT_GOODS = {"thirst": "water", "fleas": "food"}  # What the task "kept" counted in the stores.
_LIFTED_BY_OFFERING = """
    burrowing thirst keening red_dew reek shadow fleas slaver mimicry sigh pull stare
    coveting
"""
_AIMS = {
    "moult": {"offered": (2, 2), "raised": (300, 430), "gathered": (12, 9)},
    "torpor": {"offered": (2, 2), "dug": (130, 145), "explored": (4, 4)},
    "heave": {"dug": (105, 70), "offered": (2, 2), "raised": (125, 105)},
    "rout": {"gathered": (7, 7), "offered": (2, 2), "raised": (70, 110)},
    "fever": {"crafted": (105, 100), "dug": (100, 65), "offered": (2, 2)},
    "toothache": {"offered": (1, 1), "raised": (300, 430), "crafted": (8, 16)},
    "dotage": {"offered": (2, 2), "raised": (100, 115), "explored": (4, 4)},
    "hiccups": {"offered": (2, 2), "gathered": (7, 7), "raised": (600, 1000)},
    "surfeit": {"offered": (2, 2), "gathered": (7, 7), "dug": (130, 145)},
    "purr": {"dug": (105, 70), "offered": (2, 2), "crafted": (8, 16)},
    "brooding": {"offered": (2, 2), "gathered": (7, 7), "explored": (4, 4)},
    "acid": {"raised": (140, 200), "offered": (1, 1), "gathered": (7, 7)},
    "frost": {"gathered": (12, 9), "offered": (2, 2), "dug": (100, 80)},
    "burrowing": {"offered": (1, 1), "dug": (130, 145), "explored": (4, 4)},
    "flank": {"raised": (600, 1000), "offered": (2, 2), "gathered": (12, 9)},
    "thirst": {"kept": (1100, 1200), "offered": (1, 1), "dug": (100, 65)},
    "hush": {"gathered": (7, 7), "offered": (2, 2), "raised": (125, 105)},
    "frenzy": {"raised": (600, 1000), "offered": (2, 2), "crafted": (8, 16)},
    "keening": {"offered": (1, 1), "raised": (70, 110), "dug": (100, 65)},
    "red_dew": {"offered": (1, 1), "crafted": (25, 55), "dug": (105, 70)},
    "reek": {"offered": (1, 1), "gathered": (7, 7), "crafted": (25, 55)},
    "study": {"raised": (100, 115), "offered": (2, 2), "explored": (4, 4)},
    "craving": {"offered": (1, 1), "raised": (300, 430), "gathered": (7, 7)},
    "shadow": {"offered": (1, 1), "dug": (100, 80), "explored": (4, 4)},
    "fleas": {"offered": (1, 1), "raised": (70, 110), "kept": (550, 700)},
    "teething": {"raised": (70, 110), "offered": (1, 1), "crafted": (8, 16)},
    "slaver": {"offered": (1, 1), "raised": (125, 105), "crafted": (25, 55)},
    "mimicry": {"offered": (1, 1), "gathered": (7, 7), "dug": (105, 70)},
    "sigh": {"offered": (1, 1), "gathered": (12, 9), "dug": (100, 80)},
    "pull": {"offered": (1, 1), "crafted": (8, 16), "dug": (105, 70)},
    "stare": {"offered": (1, 1), "raised": (125, 105), "explored": (4, 4)},
    "coveting": {"offered": (1, 1), "dug": (130, 145), "crafted": (25, 55)},
}


def replace_trials(save: dict[str, Any]) -> None:
    """Restate past marks as time, and carry an open trial's score over to the answer for time."""
    omens = save.get("omens")
    if not isinstance(omens, dict):
        return
    met = omens.get("met")
    for omen in met if isinstance(met, list) else []:
        match omen:
            case {"marks": int(marks)}:
                omen["setback_seconds"] = marks * _SECONDS_PER_MARK
                del omen["marks"]
    if "trial" in omens:
        omens["current"] = omens.pop("trial")
    current: Any = omens.get("current")
    match current:
        case {"id": str(key), "day": int(day), "done": dict(done)}:
            counts = {work: count for work, count in done.items() if isinstance(count, int)}
            score = _score(key, day, counts | {"kept": _kept(save, key)})
            is_lifted = key in _LIFTED_BY_OFFERING.split() and bool(counts.get("offered"))
            current |= {"done": 0, "min_score": score, "is_lifted": is_lifted}
            current["chosen"] = "time" if score or any(counts.values()) else None


def _kept(save: dict[str, Any], key: str) -> int:
    survival = save.get("survival")
    match survival.get(_KEPT_GOODS.get(key)) if isinstance(survival, dict) else None:
        case {"stored": int(stored), "well": int(well)}:
            return (stored + well) // _RATION
    return 0


def _score(key: str, day: int, done: dict[str, int]) -> int:
    """Return the mean percent of the trial's three tasks."""
    total, span = 0, _LATE_DAY - _FIRST_DAY
    for work, (early, late) in _AIMS.get(key, {}).items():
        aim = early + (late - early) * min(max(0, day - _FIRST_DAY), span) // span
        count = done.get(work, 0)
        total += min(count, aim) * 1_000 // aim
        while count > aim:
            total += min(count - aim, aim) * _PAST_AIM // aim
            aim *= 2
    return total // 30
