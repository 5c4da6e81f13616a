"""The pacing targets, each judged from the outcomes of the roster's players."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import mean, median, stdev

from game.balance import roster
from game.balance.casual import ABSENCE_DAYS
from game.balance.outcome import UNLOCK_DAYS, Outcome
from game.balance.playthrough import REAL_DAY
from game.balance.schemers import Martyr
from game.content import Content
from game.grid import DEPTH
from game.units import HOUR

Results = Mapping[str, Sequence[Outcome]]
"""By the roster's names, in the order of the seeds."""


@dataclass(frozen=True, slots=True)
class Row:
    player: str
    target: str
    result: str
    met: bool


def judge(content: Content, results: Results, proven: set[str]) -> list[Row]:
    """`proven` has the buildings and wall materials that `worth` found worth having."""
    return [
        *absent([*results[roster.ABSENT], *results[roster.HASTY]]),
        *casual(results[roster.CASUAL]),
        weekender(results[roster.WEEKENDER]),
        *devoted(results[roster.DEVOTED]),
        *_omens(results),
        _relics(results),
        *_succession(results),
        *_refuge(results),
        _second_line(results[roster.VETERAN]),
        *_rivals(content, results),
        *_anyone(results),
        _callings(content, results),
        *_feats(content, results),
        *_worth(content, results, proven),
        *_challenges(content, results),
    ]


def absent(lines: Sequence[Outcome]) -> Iterator[Row]:
    who = "Never returns"
    hours = [(line.deaths or [line.real_seconds])[0] / HOUR for line in lines]
    fewest = min(line.souls_left for line in lines)
    yield Row(who, "alive after 48 h", f"first death at {min(hours):.1f} h", min(hours) > 48)
    yield Row(who, "dead within 144 h", f"last death at {max(hours):.1f} h", max(hours) <= 144)
    yield Row(who, "a villager left", f"fewest {fewest}", fewest > 0)


def casual(lines: Sequence[Outcome]) -> Iterator[Row]:
    who = "Casual"
    heirs = [line.lifespan(1) for line in lines]
    result = f"median {median(heirs):.0f}, latest {max(heirs):.0f}"
    yield Row(who, "first heir by day 48, on every seed", result, max(heirs) <= 48)
    served = [sum(line.lifespan(n) >= 10 for n in range(1, 10)) >= 2 for line in lines]
    yield _share(who, "two diggers who serve 10 days", served)
    yield _median(who, "line", [line.days for line in lines], 60, 110)
    days = [line.unlock_days >= set(range(UNLOCK_DAYS)) for line in lines]
    yield _share(who, f"an unlock on each of the first {UNLOCK_DAYS} real days", days)
    rates = [4 * REAL_DAY * line.warnings / line.real_seconds for line in lines]
    over = sum(rate > 1 for rate in rates)
    result = f"{mean(rates):.2f} ({over} seeds over 1, worst {max(rates):.2f})"
    yield Row(who, "at most 1 warning DM per 4 real days, mean", result, mean(rates) <= 1)


def weekender(lines: Sequence[Outcome]) -> Row:
    target = "survives 60 h away, from a day between {} and {}".format(*ABSENCE_DAYS)
    return _share("Casual", target, [not line.deaths for line in lines], 90)


def devoted(lines: Sequence[Outcome]) -> Iterator[Row]:
    who = "Devoted"
    yield _median(who, "line", [line.days for line in lines], 120, 170)
    yield _median(who, "depth", [line.depth for line in lines], DEPTH - 1, unit="m")
    yield _median(who, "rituals", [line.rituals for line in lines], 1, unit="")
    yield _median(who, "peak", [line.peak_souls for line in lines], 300, unit="souls")


def _omens(results: Results) -> Iterator[Row]:
    who, heedless = "Devoted, against one who ignores omens", results[roster.HEEDLESS]
    heeding = results[roster.DEVOTED][: len(heedless)]
    ours, theirs = (mean(line.days for line in lines) for lines in (heeding, heedless))
    result = f"{ours:.1f} against {theirs:.1f} ({ours / theirs - 1:+.1%})"
    yield Row(who, "10% more days", result, ours >= 1.1 * theirs)
    ours, theirs = (mean(line.marks for line in lines) for lines in (heeding, heedless))
    yield Row(who, "twice the marks", f"{ours:.1f} against {theirs:.1f}", ours >= 2 * theirs)


def _succession(results: Results) -> Iterator[Row]:
    never = mean(line.days for line in results[roster.LIFELONG])
    ours = mean(line.days for line in results[roster.DEVOTED][: len(results[roster.LIFELONG])])
    result = f"{ours:.1f} against {never:.1f} ({ours / never - 1:+.1%})"
    yield Row("Hands on when it pays, against never", "5% more days", result, ours >= 1.05 * never)
    schemers = roster.schemers()
    for name in schemers:
        (gain, result), noise = _against_devoted(results, name), _noise(results, name)
        met = gain < 0.01 or gain <= noise
        yield Row(name, "gains under 1%, or within the noise", f"{result}, noise {noise:.1%}", met)
    # One who lets the Maw in on purpose has the means to go on, so their breach is not a late one.
    martyrs = {name for name, entry in schemers.items() if isinstance(entry.player, Martyr)}
    yield last_days([line for name in results.keys() - martyrs for line in results[name]])


def last_days(lines: Sequence[Outcome]) -> Row:
    left = [line.days - day for line in lines if (day := line.first_breach_day or 0) > 40] or [0]
    result = f"median {median(left):g}, longest {max(left)}, {sum(n > 12 for n in left)} over"
    target = "the line ends within 12 days of a first breach after day 40"
    return Row("Anyone who defends", target, result, max(left) <= 12)


def _relics(results: Results) -> Row:
    who, worst = "Best choice of relics against worst", results[roster.PERVERSE]
    best = results[roster.DEVOTED][: len(worst)]
    ours, theirs = (mean(line.days for line in lines) for lines in (best, worst))
    result = f"{ours:.1f} against {theirs:.1f} ({ours / theirs - 1:+.1%})"
    return Row(who, "15% more days", result, ours >= 1.15 * theirs)


def _refuge(results: Results) -> Iterator[Row]:
    casuals, saviours = results[roster.CASUAL], results[roster.SAVIOUR]
    sealed = [line.is_sealed and line.souls_saved >= 40 for line in casuals]
    yield _share("Casual", "seals the door on 40 souls or more", sealed, 70)
    who = "Devoted, playing for souls"
    ours, theirs = (mean(line.souls_saved for line in lines) for lines in (saviours, casuals))
    result = f"{ours:.0f} against {theirs:.0f}"
    yield Row(who, "three times the casual player's souls", result, ours >= 3 * theirs)
    gain, result = _against_devoted(results, roster.SAVIOUR)
    yield Row(who, "at least 3% fewer days", result, gain <= -0.03)
    for who, name, share in (
        ("Devoted, playing for days", roster.DEVOTED, 0.25),
        *((f"Begins the refuge {name}", name, 0.2) for name in roster.MISTIMED),
    ):
        pairs = list(zip(results[name], saviours, strict=False))
        theirs, ours = (mean(pair[side].souls_saved for pair in pairs) for side in (0, 1))
        target, result = f"at least {share:.0%} fewer souls", f"{theirs:.0f} against {ours:.0f}"
        yield Row(who, target, result, ours > 0 and theirs <= (1 - share) * ours)


def _second_line(lines: Sequence[Outcome]) -> Row:
    new, met = (
        {kind: sum(line.novelty[kind][part] for line in lines) for kind in lines[0].novelty}
        for part in (0, 1)
    )
    share = sum(new.values()) / max(1, sum(met.values()))
    each = ", ".join(f"{kind} {new[kind] / max(1, met[kind]):.0%}" for kind in met)
    target = "40% of its omens, relics and tales are new"
    return Row("Casual, in a second line", target, f"{share:.0%} ({each})", share >= 0.4)


def _rivals(content: Content, results: Results) -> Iterator[Row]:
    gain, result = _against_devoted(results, roster.RESTLESS)
    yield Row("Visits every 5 minutes", "at most 10% more days than devoted", result, gain <= 0.1)
    gain, result = _against_devoted(results, roster.HOMEBODY)
    yield Row(roster.HOMEBODY, "at least 6% fewer days than devoted", result, gain <= -0.06)
    for name in roster.breakers(content):
        gain, result = _against_devoted(results, name)
        noise = _noise(results, name)
        target = "does not beat devoted by more than the noise"
        yield Row(name, target, f"{result}, noise {noise:.1%}", gain <= noise)


def _noise(results: Results, name: str) -> float:
    """Two standard errors of the gain: a strategy that changes nothing wins half the time."""
    pairs = zip(results[name], results[roster.DEVOTED], strict=False)
    gains = [theirs.days / ours.days - 1 for theirs, ours in pairs]
    return 2 * stdev(gains) / sqrt(len(gains)) if len(gains) > 1 else 0


def _anyone(results: Results) -> Iterator[Row]:
    who, longest = "Anyone", max(line.days for lines in results.values() for line in lines)
    yield Row(who, "the line ends before day 250", f"longest {longest}", longest < 250)
    idle = sum(line.idle_visits for lines in results.values() for line in lines)
    yield Row(who, "no visit finds the panel without a suggestion", f"{idle} did", not idle)
    recovered = [line.pick_tier > 0 for line in results[roster.WASTREL]]
    yield _share(who, "with no pick, rocks or stores, has a pick again in 2 real days", recovered)


def _callings(content: Content, results: Results) -> Row:
    days = {key: median(line.days for line in results[key]) for key in content.callings}
    widest = max(days.values()) / min(days.values()) - 1
    result = ", ".join(f"{key} {each:g}" for key, each in days.items())
    return Row("Each calling", "within 10% of each other", f"{result}: {widest:.1%}", widest <= 0.1)


def _feats(content: Content, results: Results) -> Iterator[Row]:
    """The roster has the line that never uses a feat under the feat's id."""
    for key, feat in content.feats.items():
        never = mean(line.days for line in results[key])
        used = mean(line.days for line in results[feat.calling][: len(results[key])])
        result = f"{used:.1f} against {never:.1f} ({used / never - 1:+.1%})"
        yield Row(f"{feat.name}, used against never", "5% more days", result, used >= 1.05 * never)


def _worth(content: Content, results: Results, proven: set[str]) -> Iterator[Row]:
    proven = proven | {key for key in roster.OPENERS if _against_devoted(results, key)[0] < 0}
    walls = [key for key, material in content.materials.items() if material.wall_hp]
    for who, keys in (("Each building", list(content.buildings)), ("Each wall material", walls)):
        missing = [key for key in keys if key not in proven]
        result = f"{len(keys) - len(missing)} of {len(keys)}"
        result += f", not {', '.join(missing)}" if missing else ""
        yield Row(who, "worth having at some point", result, not missing)


def _challenges(content: Content, results: Results) -> Iterator[Row]:
    for key, challenge in content.challenges.items():
        gain, result = _against_devoted(results, key)
        shortest = min(line.lifespan(1) for line in results[key])
        yield Row(
            challenge.name,
            "harder than none; first digger past day 15",
            f"{result}; shortest {shortest:.0f}",
            gain < 0 and shortest > 15,
        )


def _against_devoted(results: Results, name: str) -> tuple[float, str]:
    """Mean days, on the same seeds."""
    theirs = mean(line.days for line in results[name])
    ours = mean(line.days for line in results[roster.DEVOTED][: len(results[name])])
    return theirs / ours - 1, f"{theirs:.1f} against {ours:.1f} ({theirs / ours - 1:+.1%})"


def _median(
    who: str,
    what: str,
    values: Sequence[float],
    least: int,
    most: int | None = None,
    unit: str = "days",
) -> Row:
    middle, span = median(values), f"{least} to {most}" if most else f"at least {least}"
    return Row(
        who,
        f"{what} {span} {unit}".rstrip() + ", median",
        f"{round(middle, 1):g} ({min(values):.0f} to {max(values):.0f})",
        least <= middle <= (most or middle),
    )


def _share(who: str, what: str, passed: Sequence[bool], percent: int = 100) -> Row:
    target = f"{what}, on {'every seed' if percent == 100 else f'{percent}% of seeds'}"
    return Row(
        who, target, f"{sum(passed)} of {len(passed)}", 100 * sum(passed) >= percent * len(passed)
    )
