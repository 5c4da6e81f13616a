"""Balance targets for how long a scripted game (a "line") lasts, and what a visit is like.

Days are game days of six hours, unless they are called real. Souls are villagers.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from balance import roster
from balance.casual import ABSENCE_START_DAYS
from balance.line_stats import LOT_DAY, LineStats
from balance.playthrough import REAL_DAY
from balance.results import Results
from balance.rows import Row, compare, median_row, rate_row
from game.units import HOUR


def absences(results: Results) -> Iterator[Row]:
    yield from absent(results[roster.ABSENT] + results[roster.ABSENT_NO_TUTORIAL])
    target = "braces and survives 60 h away, from a day between {} and {}".format(
        *ABSENCE_START_DAYS
    )
    yield rate_row("Casual", target, [not line.deaths for line in results[roster.WEEKENDER]], 90)


def absent(lines: Sequence[LineStats]) -> Iterator[Row]:
    who = "Never returns"
    hours = [(line.deaths or [line.real_seconds])[0] / HOUR for line in lines]
    yield Row(who, "alive after 48 h", f"first death at {min(hours):.1f} h", min(hours) > 48)
    yield Row(who, "dead within 144 h", f"last death at {max(hours):.1f} h", max(hours) <= 144)


def casual_lines(results: Results) -> Iterator[Row]:
    lines = results[roster.CASUAL]
    yield from presses(lines)
    real_days = [line.real_seconds / REAL_DAY for line in lines]
    yield median_row("Casual", "line", real_days, 16, 26, unit="real days")
    calm = [max(Counter(line.introduced_on.values()).values(), default=0) <= 1 for line in lines]
    yield rate_row("Casual", "at most one new system on a real day", calm)
    days = [line.days_before_refuge for line in lines]
    yield from novelty("Casual, before the refuge", lines, days)


def last_days(results: Results) -> Iterator[Row]:
    lines = results[roster.CASUAL]
    days = [line.real_seconds // REAL_DAY for line in lines]
    yield from novelty("Casual, to the end", lines, days)


def presses(lines: Sequence[LineStats]) -> Iterator[Row]:
    visits = [visit for line in lines for visit in line.visits]
    total = median(visit.choices + visit.chores for visit in visits)
    chores = median(visit.chores for visit in visits)
    target = "at most 3 presses at the median visit, of which one is a chore"
    yield Row("Casual", target, f"{total:g}, with {chores:g}", total <= 3 and chores == 1)


def novelty(who: str, lines: Sequence[LineStats], days: Sequence[int]) -> Iterator[Row]:
    """Judge the first so many real days of each line."""
    dull = [set(range(count)) - line.lively_days for count, line in zip(days, lines, strict=True)]
    share = 1 - sum(map(len, dull)) / sum(days)
    target = "something new or a real choice on 90% of real days"
    yield Row(who, target, f"{share:.1%}", share >= 0.9)
    apart = [not any(day + 1 in each for day in each) for each in dull]
    yield rate_row(who, "never two real days running with neither", apart)


def devoted_lines(results: Results) -> Iterator[Row]:
    who, casual = "Devoted, against casual", results[roster.CASUAL]
    days = compare(results[roster.DEVOTED], casual)
    yield Row(who, "20% more days", str(days), days.gain >= 0.2)
    souls = compare(results[roster.FOR_SOULS], casual, "souls_saved")
    yield Row(who, "playing for souls, 2.5 times the souls", str(souls), souls.gain >= 1.5)
    yield lots(results[roster.DEVOTED])


def lots(lines: Sequence[LineStats]) -> Row:
    """Judge whether a reward of one lot of blocks still matters when a line ends."""
    shares = [line.lot_days_at_end / line.lot_days for line in lines if line.lot_days] or [0]
    target = f"buys half as much time at a devoted line's end as on day {LOT_DAY}, median"
    result = f"{median(shares):.0%} ({min(shares):.0%} to {max(shares):.0%})"
    return Row("A reward in lots", target, result, median(shares) >= 0.5)
