"""What an unlock asks for, as something to do."""

from bot.screens.kit import words
from game.content import Content
from game.content.line import Measure, Requirement

_TOTALS = {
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
_NEEDS = {
    Measure.DAYS: "reach day {n}",
    Measure.DEPTH: "dig to {n} m",
    Measure.SOULS: "grow to {n} souls",
    Measure.WALL_HP: "raise {n} HP of wall",
    Measure.RITUALS: "hold {rituals}",
    Measure.REQUESTS: "answer {requests}",
    Measure.DISCOVERIES: "make {discoveries}",
    Measure.SEASONS_WON: "win a server's season",
    Measure.WATCHES: "stand {n} watches in a Hold",
    Measure.BELLS_ANSWERED: "answer {bells}",
    Measure.PICK: "own {a_name}",
    Measure.NODE: "reach {name} {n}",
    Measure.CALLING: "follow the {name}'s calling",
}
_BESTS = {"days": Measure.DAYS, "depth": Measure.DEPTH, "souls": Measure.SOULS}


def total(counter: str) -> str:
    """What a lifetime counter counts: `tiles dug`."""
    return _TOTALS[counter]


def requirement(content: Content, need: Requirement, have: int | None = None) -> str:
    """As something to do: `dig to 100 m`, or with the progress, `dig to 100 m (57/100)`."""
    n, named = need.at_least, words.name(content, need.of)
    match need.measure:
        case Measure.BUILDING:
            task = f"build {words.a(named) if n == 1 else words.count(n, named)}"
        case Measure.LIFETIME:
            task = f"bring {total(need.of)} to {n:,}, over all runs"
        case Measure.BEST if need.of not in _BESTS:
            task = f"reach day {n:,} under {named}"
        case measure:
            task = _NEEDS[_BESTS[need.of] if measure is Measure.BEST else measure].format(
                n=f"{n:,}",
                name=named,
                a_name=named and words.a(named),
                rituals=words.count(n, "ritual"),
                bells=words.count(n, "bell"),
                requests=words.count(n, "tale"),
                discoveries=words.count(n, "discovery", "discoveries"),
            )
    return task if have is None else words.progress(task, have, n)
