"""Seasons and races: what is ranked so that it does not matter who began first.

A season is a calendar month in UTC, written as one number: 202603 is March 2026.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from game.content.line import Measure
from game.content.rules import SeasonRules
from game.core import Game
from game.draws import draw
from game.lifecycle.harrow import TERRAINS
from game.state.events import Happened
from game.units import WHOLE


@dataclass(frozen=True, slots=True)
class SeasonScore:
    counted: list[tuple[str, int]]
    """Omens and their scores, the best first."""
    from_hold: int

    @property
    def points(self) -> int:
        return sum(score for _, score in self.counted) + self.from_hold

    @property
    def best_trial(self) -> int:
        """It breaks a tie."""
        return self.counted[0][1] if self.counted else 0


class Lap(NamedTuple):
    """Where a run stood at the dawn of a race day, or as much earlier as it had a head start."""

    day: int
    depth: int
    tiles: int


def score(
    rules: SeasonRules, trials: Iterable[tuple[str, int]], hold_permille: int = 0
) -> SeasonScore:
    """`hold_permille` is how much of the Hold's share the player has earned."""
    best: dict[str, int] = {}
    for omen, percent in sorted(trials, key=lambda trial: (-trial[1], trial[0])):
        best.setdefault(omen, percent)
    counted = [*best.items()][: rules.trials]
    share = rules.hold_adds * min(hold_permille, WHOLE)
    return SeasonScore(counted, sum(percent for _, percent in counted) * share // WHOLE**2)


def terrain_of(server_id: int, season: int) -> int:
    """That of a server's Harrow, which has no challenges."""
    return draw(server_id, f"season:{season}", TERRAINS)


def laps(game: Game) -> Iterator[Lap]:
    run, race_days = game.run, game.rules.seasons.race_days
    rows = run.laps if run.head_start_seconds else run.history
    return (Lap(day, depth, tiles) for day, depth, tiles, *_ in rows if day in race_days)


def crown(game: Game, seasons_won: int) -> bool:
    """Whether it is news. It takes the count of wins, so hearing of one twice changes nothing."""
    if seasons_won <= game.profile.seasons_won:
        return False
    game.profile.seasons_won = seasons_won
    game.emit(Happened.SEASON_WON)
    return True


def uncrown(game: Game) -> None:
    """Take back a win that a wrong clock gave, and the laurel unless another win earned it."""
    profile, worn = game.profile, game.run.cosmetics_loadout
    profile.seasons_won = max(0, profile.seasons_won - 1)
    for key, look in game.content.looks.items():
        deed = look.deed
        if deed and deed.measure is Measure.SEASONS_WON and profile.seasons_won < deed.at_least:
            profile.looks_announced = [each for each in profile.looks_announced if each != key]
            if worn.get(look.slot.value) == key:
                del worn[look.slot.value]
    journal = game.save.journal
    if won := [event for event in journal if event.kind is Happened.SEASON_WON]:
        journal.remove(won[-1])
    game.refresh_modifiers()
