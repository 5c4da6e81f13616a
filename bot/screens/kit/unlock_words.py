"""Describes a `Requirement` (what must be done to unlock something) as a task for the player."""

from bot.screens.kit import words
from game.content import Content
from game.content.progression import Measure, Requirement

_LIFETIME_TOTALS = {  # The words that players see for each counter that is kept over all runs.
    "days_survived": "days survived",
    "blocks_mined": "tiles dug",
    "gold_collected": "gold earned",
    "astrolabe_uses": "rituals",
    "total_wall_hp": "HP of wall raised",
    "discoveries_found": "discoveries",
    "villager_deaths": "villagers lost",
    "souls_saved": "souls saved",
    "diggers_lost": "diggers lost",
}
_TASK_TEMPLATES = {
    Measure.DAYS: "reach day {n}",
    Measure.DEPTH: "dig to {n} m",
    Measure.SOULS: "grow to {n} souls",
    Measure.WALL_HP: "raise {n} HP of wall",
    Measure.SEASONS_WON: "win a server's season",
    Measure.WATCHES: "stand {n} watches in a Hold",
    Measure.BELLS_ANSWERED: "answer {bells}",
    Measure.PICK: "own {a_name}",
    Measure.NODE: "reach {name} {n}",  # A level of a skill.
    Measure.CALLING: "follow the {name}'s calling",
}
# A `Measure.BEST` of one of these is worded like the measure that it is the best of.
_PERSONAL_BESTS = {"days": Measure.DAYS, "depth": Measure.DEPTH, "souls": Measure.SOULS}


def counter_name(counter: str) -> str:
    return _LIFETIME_TOTALS[counter]


def describe(content: Content, need: Requirement, have: int | None = None) -> str:
    """Return `dig to 100 m`, or with the progress given as `have`, `dig to 100 m (57/100)`."""
    target, name = need.at_least, words.name(content, need.of)
    match need.measure:
        case Measure.BUILDING:
            task = f"build {words.a(name) if target == 1 else words.count(target, name)}"
        case Measure.LIFETIME:
            task = f"bring {counter_name(need.of)} to {target:,}, over all runs"
        case Measure.BEST if need.of not in _PERSONAL_BESTS:  # `of` is a challenge's id.
            task = f"reach day {target:,} under {name}"
        case measure:
            worded_as = _PERSONAL_BESTS[need.of] if measure is Measure.BEST else measure
            task = _TASK_TEMPLATES[worded_as].format(
                n=f"{target:,}",
                name=name,
                a_name=name and words.a(name),
                bells=words.count(target, "bell"),
            )
    return task if have is None else words.progress(task, have, target)
