"""Balance targets for seasons, the monthly contests scored on omens (timed events).

A player's history is modelled as scripted games (lines) one after another, and a season as any 30
real days of it. The bonus for defending the server's fortress is left out, as anyone can earn it.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice, pairwise
from statistics import mean

from balance import roster
from balance.line_stats import LineStats
from balance.playthrough import REAL_DAY
from balance.results import Results
from balance.rows import Row
from game import seasons
from game.content import Content
from game.seasons import SeasonScore
from game.seeded_random import draw

SEASON_DAYS = 30
FIRST_SEASON_START_DAYS = (0, 10, 20)  # real days from joining to a newcomer's first whole season
ANY_START_DAYS = range(0, 90, 10)  # the same for a season at any point of a player's history
# How many of a server's twelve members play each way.
MEMBERS = {roster.DEVOTED: 4, roster.CASUAL: 6, roster.ABSENT: 2}


def judge(results: Results) -> Iterator[Row]:
    content, devoted = results.content, results[roster.DEVOTED]
    usual = _mean_points(content, devoted, ANY_START_DAYS)
    for who, lines, restart_days in (
        ("A new run each week", devoted, 7),
        ("A new run each fortnight", devoted, 14),
        (roster.HOLLOW_SKIPPER, results[roster.HOLLOW_SKIPPER], 0),
    ):
        points = _mean_points(content, lines, ANY_START_DAYS, restart_days)
        target = "at most 5% more of a season's score than devoted"
        yield Row(who, target, _comparison_text(points, usual), points <= 1.05 * usual)

    new = _mean_points(content, devoted, FIRST_SEASON_START_DAYS)
    old = _mean_points(content, results[roster.DEVOTED_VETERAN], ANY_START_DAYS)
    who, target = "A devoted newcomer", "first whole season within 15% of a devoted veteran's"
    yield Row(who, target, _comparison_text(new, old), abs(new - old) <= 0.15 * old)
    yield _ties(content, results)


def _ties(content: Content, results: Results) -> Row:
    """Judge a season's ranking in as many servers as can be filled without reusing a game."""
    servers = max(1, min(len(results[habit]) // members for habit, members in MEMBERS.items()))
    tied = 0
    for server in range(servers):
        scores = {
            habit: [
                _season(content, results[habit], member, start_day=draw(member, habit, SEASON_DAYS))
                for member in range(server * members, (server + 1) * members)
            ]
            for habit, members in MEMBERS.items()
        }
        board = sorted(
            ((score.points, score.best_omen) for each in scores.values() for score in each),
            reverse=True,
        )
        tied += any(above == below for above, below in pairwise(board[:4]))
    who = "12 members of mixed habits"
    return Row(who, "no tie in a season's first three", f"{tied} of {servers} servers", not tied)


def _mean_points(
    content: Content, lines: Sequence[LineStats], starts: Sequence[int], restart_days: int = 0
) -> float:
    return mean(
        _season(content, lines, first, start, restart_days).points
        for first in range(len(lines))
        for start in starts
    )


def _season(
    content: Content, lines: Sequence[LineStats], first: int, start_day: int, restart_days: int = 0
) -> SeasonScore:
    """Score the season from real day `start_day` of a history that cycles from `lines[first]`.

    Each game starts when the last ends, or after `restart_days` real days if set and sooner.
    """
    start, end = start_day * REAL_DAY, (start_day + SEASON_DAYS) * REAL_DAY
    began, omens = 0, []
    for line in islice(cycle(lines), first, None):
        length = min(line.real_seconds, restart_days * REAL_DAY or line.real_seconds)
        omens += [
            (omen, score)
            for at, omen, score in line.omens
            if at <= length and start <= began + at < end
        ]
        if (began := began + length) >= end:
            break
    return seasons.score(content.rules.seasons, omens)


def _comparison_text(points: float, baseline: float) -> str:
    return f"{points:.0f} against {baseline:.0f} points ({points / baseline - 1:+.1%})"
