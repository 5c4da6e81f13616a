"""Balance targets which check that timing visits, exploits and shortcuts gain little or nothing.

Scripted players are compared by days survived. Each challenge (a handicap) must cost days.
A scheme is a way to profit from a death or a retirement. Marks are the grades of timed events.
"""

from collections.abc import Iterator

from balance import roster
from balance.exploits import DEATH_EXPLOITERS
from balance.results import Results
from balance.rows import Comparison, Row, compare


def visits(results: Results) -> Iterator[Row]:
    who = "Two visits a day, against six"
    twice, six = results[roster.TWO_VISITS], results[roster.DEVOTED]
    days, marks = compare(twice, six), compare(twice, six, "marks")
    yield Row(who, "within 8% of the days", str(days), abs(days.gain) <= 0.08)
    yield Row(who, "within 15% of the marks", str(marks), abs(marks.gain) <= 0.15)
    days = compare(results[roster.CONSTANT_VISITOR], six)
    yield Row("Visits every 5 minutes", "at most 10% more days", str(days), days.gain <= 0.1)
    for name in roster.DAWN_OFFSETS:
        yield _gains_nothing(name, compare(results[name], results[roster.HOUR_LATER]))


def schemes(results: Results) -> Iterator[Row]:
    for name in DEATH_EXPLOITERS:
        yield _gains_nothing(name, compare(results[name], results[roster.DEVOTED]))


def shortcuts(results: Results) -> Iterator[Row]:
    for name in roster.shortcut_takers(results.content):
        days = compare(results[name], results[roster.DEVOTED])
        yield Row(name, "gains no more than the noise", days.with_noise, days.gain <= days.noise)


def challenges(results: Results) -> Iterator[Row]:
    for key, challenge in results.content.challenges.items():
        days = compare(results[key], results[roster.DEVOTED])
        shortest = min(line.lifespan(generation=1) for line in results[key])
        yield Row(
            challenge.name,
            "fewer days; first digger past day 15",
            f"{days}; shortest {shortest:.0f}",
            days.gain < 0 and shortest > 15,
        )


def _gains_nothing(who: str, days: Comparison) -> Row:
    met = days.gain < 0.01 or days.gain <= days.noise
    return Row(who, "gains under 1%, or within the noise", days.with_noise, met)
