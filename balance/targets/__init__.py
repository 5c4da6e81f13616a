"""The balance targets, by the topic names that `mawbound balance --only` takes."""

from collections.abc import Callable, Iterable

from balance.results import Results
from balance.rows import Row
from balance.targets import choices, fairness, hold, pacing, seasons

TOPICS: dict[str, Callable[[Results], Iterable[Row]]] = {
    "absent": pacing.absences,
    "casual": pacing.casual_lines,
    "ending": pacing.last_days,
    "devoted": pacing.devoted_lines,
    "omens": choices.omens,
    "ritual": choices.ritual,
    "callings": choices.callings,
    "relics": choices.relics,
    "visits": fairness.visits,
    "schemes": fairness.schemes,
    "challenges": fairness.challenges,
    "hold": hold.judge,
    "seasons": seasons.judge,
}
