"""Balance targets for how long a scripted game (a "line") lasts, and how often something is new.

Days are game days of six hours, unless they are called real. A digger is the player's character,
souls are villagers, and a breach is the monster breaking in. A `Row` is one target and its result.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import mean, median

from balance import roster
from balance.casual import ABSENCE_START_DAYS
from balance.exploits import DiesOnPurpose
from balance.line_stats import LineStats
from balance.playthrough import REAL_DAY
from balance.results import Results
from balance.rows import Row, median_row, rate_row
from game.grid import DEPTH, STRATUM_ROWS
from game.units import HOUR

_UNLOCK_DAYS = 10  # Each of this many first real days must unlock something.


def absences(results: Results) -> Iterator[Row]:
    yield from absent(results[roster.ABSENT] + results[roster.ABSENT_NO_TUTORIAL])
    target = "survives 60 h away, from a day between {} and {}".format(*ABSENCE_START_DAYS)
    yield rate_row("Casual", target, [not line.deaths for line in results[roster.WEEKENDER]], 90)


def absent(lines: Sequence[LineStats]) -> Iterator[Row]:
    who = "Never returns"
    hours = [(line.deaths or [line.real_seconds])[0] / HOUR for line in lines]
    fewest = min(line.souls_left for line in lines)
    yield Row(who, "alive after 48 h", f"first death at {min(hours):.1f} h", min(hours) > 48)
    yield Row(who, "dead within 144 h", f"last death at {max(hours):.1f} h", max(hours) <= 144)
    yield Row(who, "a villager left", f"fewest {fewest}", fewest > 0)


def casual_lines(results: Results) -> Iterator[Row]:
    yield from casual(results[roster.CASUAL])
    yield second_line("Casual, in a second line", results[roster.CASUAL_VETERAN])


def casual(lines: Sequence[LineStats]) -> Iterator[Row]:
    who, first_lifespans = "Casual", [line.lifespan(1) for line in lines]
    yield median_row(who, "line", [line.days for line in lines], 60, 110)
    yield median_row(who, "first digger", first_lifespans, 30, 60)
    latest = max(first_lifespans)
    yield Row(who, "first heir by day 48, every seed", f"latest {latest:.0f}", latest <= 48)
    served = [sum(line.lifespan(n) >= 10 for n in range(1, 10)) >= 2 for line in lines]
    yield rate_row(who, "two diggers who serve 10 days", served)
    deep = [line.depth >= 4 * STRATUM_ROWS for line in lines]
    yield rate_row(who, "reaches the fifth stratum", deep, 50)
    sealed = [line.is_sealed and line.souls_saved >= 40 for line in lines]
    yield rate_row(who, "seals the door on 40 souls or more", sealed, 70)
    yield from _novelty(lines)
    rates = [4 * REAL_DAY * line.warnings / line.real_seconds for line in lines]
    result = f"{mean(rates):.2f} (worst {max(rates):.2f})"
    yield Row(who, "at most 1 warning DM per 4 real days, mean", result, mean(rates) <= 1)


def _novelty(lines: Sequence[LineStats]) -> Iterator[Row]:
    who, first_days = "Casual", set(range(_UNLOCK_DAYS))
    unlocking = [line.unlock_days >= first_days for line in lines]
    yield rate_row(who, f"an unlock on each of the first {_UNLOCK_DAYS} real days", unlocking)
    whole_days = [set(range(line.real_seconds // REAL_DAY)) for line in lines]
    new = [len(days & line.new_days) for days, line in zip(whole_days, lines, strict=True)]
    share = sum(new) / sum(map(len, whole_days))
    yield Row(who, "something new on 90% of real days", f"{share:.1%}", share >= 0.9)
    calm = [max(Counter(line.introduced_on.values()).values(), default=0) <= 1 for line in lines]
    yield rate_row(who, "at most one new system on a real day", calm)


def second_line(who: str, lines: Sequence[LineStats]) -> Row:
    shares = {
        kind: sum(line.new_and_total[kind][0] for line in lines)
        / max(1, sum(line.new_and_total[kind][1] for line in lines))
        for kind in lines[0].new_and_total
    }
    result = ", ".join(f"{kind} {share:.0%}" for kind, share in shares.items())
    target = "40% of its omens, of its relics and of its tales are new"
    return Row(who, target, result, min(shares.values()) >= 0.4)


def devoted_lines(results: Results) -> Iterator[Row]:
    yield from devoted(results[roster.DEVOTED])
    yield second_line("Devoted, in a second line", results[roster.DEVOTED_VETERAN])


def devoted(lines: Sequence[LineStats]) -> Iterator[Row]:
    who = "Devoted"
    yield median_row(who, "line", [line.days for line in lines], 120, 170)
    yield median_row(who, "depth", [line.depth for line in lines], DEPTH - 1, unit="m")
    yield median_row(who, "rituals", [line.rituals for line in lines], 1, unit="")
    yield median_row(who, "peak", [line.peak_souls for line in lines], 300, unit="souls")


def anyone(results: Results) -> Iterator[Row]:
    who, lines = "Anyone", [line for name in results.roster for line in results[name]]
    longest, idle = max(line.days for line in lines), sum(line.idle_visits for line in lines)
    yield Row(who, "the line ends before day 250", f"longest {longest}", longest < 250)
    yield Row(who, "no visit finds the panel without a suggestion", f"{idle} did", not idle)
    recovered = [line.pick_tier > 0 for line in results[roster.SELF_RUINER]]
    yield rate_row(who, "with no pick, rocks or stores, has a pick again in 2 real days", recovered)
    for on_purpose, name in ((False, "Anyone who defends"), (True, "Anyone who lets the Maw in")):
        entries = results.roster.items()
        names = [key for key, one in entries if isinstance(one.player, DiesOnPurpose) is on_purpose]
        yield last_days(name, [line for key in names for line in results[key]])


def last_days(who: str, lines: Sequence[LineStats]) -> Row:
    left = [line.days - day for line in lines if (day := line.first_breach_day or 0) > 40] or [0]
    over = sum(days > 12 for days in left)
    result = f"median {median(left):g}, longest {max(left)}; {over} of {len(left)} over"
    return Row(who, "the line ends within 12 days of a first breach after day 40", result, not over)
