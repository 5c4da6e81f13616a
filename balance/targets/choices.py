"""Balance targets which check that the player's choices matter.

Each compares scripted players who differ in one choice, by days survived, villagers (souls) saved
or marks (grades earned in omens, which are timed events). A calling is a character class, and its
feat is its special action. The refuge is the shelter in which villagers are saved.
"""

from collections.abc import Iterator, Sequence
from statistics import mean, median

from balance import roster
from balance.line_stats import LineStats
from balance.results import Results
from balance.rows import Row, compare


def omens(results: Results) -> Iterator[Row]:
    who = "Devoted, against one who ignores omens"
    answering, ignoring = results[roster.DEVOTED], results[roster.IGNORES_OMENS]
    days, marks = compare(answering, ignoring), compare(answering, ignoring, "marks")
    yield Row(who, "10% more days", str(days), days.gain >= 0.1)
    yield Row(who, "twice the marks", str(marks), marks.gain >= 1)
    yield _early_against_late_omens(answering)


def _early_against_late_omens(lines: Sequence[LineStats]) -> Row:
    first_four, near_day_100, later = (
        mean([score for line in lines for _, _, score in line.trials[part]] or [0])
        for part in (slice(4), slice(10, 14), slice(14, None))
    )
    target = "trials around day 100 score within 5 points of the first four"
    result = f"{near_day_100:.1f}% against {first_four:.1f}%; later ones {later:.1f}%"
    return Row("Devoted", target, result, abs(near_day_100 - first_four) <= 5)


def callings(results: Results) -> Iterator[Row]:
    content = results.content
    for key, feat in content.feats.items():
        # In the roster, a feat's id names the player of that calling who never uses the feat.
        used = compare(results[feat.calling], results[key])
        yield Row(f"{feat.name}, used against never", "5% more days", str(used), used.gain >= 0.05)
    days = {key: median(line.days for line in results[key]) for key in content.callings}
    spread = max(days.values()) / min(days.values()) - 1
    result = ", ".join(f"{key} {each:g}" for key, each in days.items())
    yield Row("Each calling", "within 10% of each other", f"{result}: {spread:.1%}", spread <= 0.1)


def side_activities_and_retiring(results: Results) -> Iterator[Row]:
    days = compare(results[roster.NO_SIDE_ACTIVITIES], results[roster.DEVOTED])
    yield Row(roster.NO_SIDE_ACTIVITIES, "6% fewer days", str(days), days.gain <= -0.06)
    days = compare(results[roster.DEVOTED], results[roster.NEVER_RETIRES])
    yield Row("Hands on when it pays, against never", "5% more days", str(days), days.gain >= 0.05)


def refuge(results: Results) -> Iterator[Row]:
    who, for_souls = "Devoted, playing for souls", results[roster.FOR_SOULS]
    souls = compare(for_souls, results[roster.CASUAL], "souls_saved")
    yield Row(who, "three times the casual player's souls", str(souls), souls.gain >= 2)
    days = compare(for_souls, results[roster.DEVOTED])
    yield Row(who, "3% fewer days", str(days), days.gain <= -0.03)
    for who, name, share in (
        ("Devoted, playing for days", roster.DEVOTED, 0.25),
        *((f"Begins the refuge {name}", name, 0.2) for name in roster.EVACUATION_DAYS),
    ):
        souls = compare(results[name], for_souls, "souls_saved")
        yield Row(who, f"{share:.0%} fewer souls", str(souls), souls.gain <= -share)
