"""The balance targets, by the topic names that `mawbound balance --only` takes."""

from collections.abc import Callable, Iterable

from balance.results import Results
from balance.rows import Row
from balance.targets import choices, fairness, hold, pacing, seasons, usefulness

TOPICS: dict[str, Callable[[Results], Iterable[Row]]] = {
    "absent": pacing.absences,
    "casual": pacing.casual_lines,
    "devoted": pacing.devoted_lines,
    "omens": choices.omens,
    "callings": choices.callings,
    "line": choices.side_activities_and_retiring,
    "refuge": choices.refuge,
    "visits": fairness.visits,
    "schemes": fairness.schemes,
    "shortcuts": fairness.shortcuts,
    "challenges": fairness.challenges,
    "anyone": pacing.anyone,
    "relics": usefulness.relics,
    "worth": usefulness.buildings_and_walls,
    "hold": hold.judge,
    "seasons": seasons.judge,
}
