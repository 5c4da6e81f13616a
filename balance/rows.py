"""A row of the balance report (a target and its result), and helpers that build common rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import mean, median, stdev

from balance.line_stats import LineStats


@dataclass(frozen=True, slots=True)
class Row:
    player: str
    target: str
    result: str
    met: bool


@dataclass(frozen=True, slots=True)
class Comparison:
    ours: float  # the mean result of the player being judged
    theirs: float  # the mean result of the player compared with
    noise: float  # two standard errors of the gain; a smaller gain may be chance

    @property
    def gain(self) -> float:
        """How far ours exceeds theirs, as a fraction: 0.1 is 10% more."""
        return (self.ours - self.theirs) / (self.theirs or 1)

    def __str__(self) -> str:
        return f"{self.ours:.1f} against {self.theirs:.1f} ({self.gain:+.1%})"

    @property
    def with_noise(self) -> str:
        return f"{self}, noise {self.noise:.1%}"


def compare(ours: Sequence[LineStats], theirs: Sequence[LineStats], of: str = "days") -> Comparison:
    """Compare the means of the field named `of`, on the seeds that both players have played."""
    pairs = [(getattr(a, of), getattr(b, of)) for a, b in zip(ours, theirs, strict=False)]
    gains = [(a - b) / (b or 1) for a, b in pairs]
    noise = 2 * stdev(gains) / sqrt(len(gains)) if len(gains) > 1 else 0
    return Comparison(mean(a for a, _ in pairs), mean(b for _, b in pairs), noise)


def median_row(
    who: str,
    what: str,
    values: Sequence[float],
    minimum: int,
    maximum: int | None = None,
    unit: str = "days",
) -> Row:
    """Return a row that is met if the median of `values` is within the bounds."""
    middle = median(values)
    bounds = f"{minimum} to {maximum}" if maximum else f"at least {minimum}"
    return Row(
        who,
        f"{what} {bounds} {unit}".rstrip() + ", median",
        f"{round(middle, 1):g} ({min(values):.0f} to {max(values):.0f})",
        minimum <= middle <= (maximum or middle),
    )


def rate_row(who: str, what: str, passed: Sequence[bool], percent: int = 100) -> Row:
    """Return a row that is met if at least `percent` of the games, one for each seed, passed."""
    target = f"{what}, {'every seed' if percent == 100 else f'{percent}% of seeds'}"
    met = 100 * sum(passed) >= percent * len(passed)
    return Row(who, target, f"{sum(passed)} of {len(passed)}", met)
