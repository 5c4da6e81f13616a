"""The targets, by topic. Each topic asks `Results` for the lines that it needs."""

from collections.abc import Callable, Iterable

from game.balance import hold_rows, season_rows
from game.balance.results import Results
from game.balance.rows import Row
from game.balance.targets import choices, fairness, pacing, worthiness


def _hold(results: Results) -> Iterable[Row]:
    return hold_rows.judge(results.of_seeds(hold_rows.play, results.seeds[:: hold_rows.ONE_IN]))


TOPICS: dict[str, Callable[[Results], Iterable[Row]]] = {
    "absent": pacing.absences,
    "casual": pacing.casual_lines,
    "devoted": pacing.devoted_lines,
    "omens": choices.omens,
    "callings": choices.callings,
    "line": choices.line,
    "refuge": choices.refuge,
    "visits": fairness.visits,
    "schemes": fairness.schemes,
    "shortcuts": fairness.short_cuts,
    "challenges": fairness.challenges,
    "anyone": pacing.anyone,
    "relics": worthiness.relics,
    "worth": worthiness.buildings_and_walls,
    "hold": _hold,
    "seasons": season_rows.judge,
}
