"""Balance targets which check that timed visits and schemes gain nothing, and challenges cost days.

A scheme is a way to profit from a death, a retirement or a hoard. A challenge is a handicap.
"""

from collections.abc import Iterator

from balance import roster
from balance.exploits import SCHEMERS
from balance.results import Results
from balance.rows import Comparison, Row, compare, rate_row


def visits(results: Results) -> Iterator[Row]:
    six = results[roster.DEVOTED]
    days = compare(results[roster.TWO_VISITS], six)
    yield Row(
        "Two visits a day, against six", "within 8% of the days", str(days), abs(days.gain) <= 0.08
    )
    days = compare(results[roster.CONSTANT_VISITOR], six)
    yield Row("Visits every 5 minutes", "at most 10% more days", str(days), days.gain <= 0.1)
    for name in roster.DAWN_OFFSETS:
        yield _gains_nothing(name, compare(results[name], results[roster.HOUR_LATER]))


def schemes(results: Results) -> Iterator[Row]:
    for name in (*SCHEMERS, roster.HOLLOW_SKIPPER):
        yield _gains_nothing(name, compare(results[name], results[roster.DEVOTED]))
    recovered = [line.pick_tier > 0 for line in results[roster.SELF_RUINER]]
    yield rate_row("With no pick, rocks or stores", "has a pick again in 2 real days", recovered)


def challenges(results: Results) -> Iterator[Row]:
    for key, challenge in results.content.challenges.items():
        days = compare(results[key], results[roster.DEVOTED])
        yield Row(challenge.name, "fewer days", str(days), days.gain < 0)


def _gains_nothing(who: str, days: Comparison) -> Row:
    return Row(who, "no gain past the noise", days.with_noise, days.gain <= days.noise)
