"""Balance targets which check that the player's choices matter.

Each compares scripted players who differ in one choice, by days survived or villagers (souls)
saved. A calling is a character class, and its feat is its special action.
"""

from collections.abc import Iterator
from itertools import chain
from statistics import median

from balance import relic_comparison, roster
from balance.results import Results
from balance.rows import Row, compare


def omens(results: Results) -> Iterator[Row]:
    who = "Every omen for time, against every one for souls"
    days = compare(results[roster.DEVOTED], results[roster.OMENS_FOR_SOULS])
    yield Row(who, "8% more days", str(days), days.gain >= 0.08)
    souls = compare(results[roster.FOR_SOULS_BUT_TIME], results[roster.FOR_SOULS], "souls_saved")
    yield Row(who, "15% fewer souls saved", str(souls), souls.gain <= -0.15)


def ritual(results: Results) -> Iterator[Row]:
    days = compare(results[roster.DEVOTED], results[roster.NO_RITUAL])
    yield Row("Two rituals, against none", "more days", days.with_noise, days.gain > days.noise)


def callings(results: Results) -> Iterator[Row]:
    content = results.content
    for key, feat in content.feats.items():
        # In the roster, a feat's id names the player of that calling who never uses the feat.
        used = compare(results[feat.calling], results[key])
        yield Row(f"{feat.name}, used against never", "4% more days", str(used), used.gain >= 0.04)
    days = {key: median(line.days for line in results[key]) for key in content.callings}
    spread = max(days.values()) / min(days.values()) - 1
    result = ", ".join(f"{key} {each:g}" for key, each in days.items())
    yield Row("Each calling", "within 10% of each other", f"{result}: {spread:.1%}", spread <= 0.1)


def relics(results: Results) -> Iterator[Row]:
    devoted = results[roster.DEVOTED]
    days = compare(devoted, results[roster.WORST_RELICS])
    best, worst = results[roster.FOR_SOULS], results[roster.WORST_RELICS_FOR_SOULS]
    souls = compare(best, worst, "souls_saved")
    yield Row(
        "Best choice of relics against worst",
        "15% more days, or 50% more souls",
        f"days {days}; souls {souls}",
        days.gain >= 0.15 or souls.gain >= 0.5,
    )
    offers = results.measure(relic_comparison.compare_offers, *roster.relic_comparison_entries())
    yield relic_comparison.judge(list(chain(*offers)))
    usual = median(line.days for line in devoted)
    longest, name = max((line.days, name) for name in roster.RELIC_SETS for line in results[name])
    target, result = "none lasts twice the devoted median", f"{longest} against {usual:g}: {name}"
    yield Row("Sets of relics that stack", target, result, longest < 2 * usual)
