"""Scoring for seasons and races, the rankings on which an older run has no advantage.

A season is a calendar month, such as 202603. Its score is the sum of a player's best few scores,
each for a different omen (timed event), plus a bonus for defending the server's fortress, its Hold.
A race compares runs on the same map at the same game days.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from game.content.progression import Measure
from game.content.rules import SeasonRules
from game.core import Game
from game.lifecycle.harrow import TERRAINS
from game.seeded_random import draw
from game.state.events import EventKind
from game.units import WHOLE


@dataclass(frozen=True, slots=True)
class SeasonScore:
    counted: list[tuple[str, int]]  # omen ids and their scores, the best first
    from_hold: int  # bonus points

    @property
    def points(self) -> int:
        return sum(score for _, score in self.counted) + self.from_hold

    @property
    def best_omen(self) -> int:
        """The best single score, which breaks a tie in `points`."""
        return self.counted[0][1] if self.counted else 0


class Lap(NamedTuple):
    """A run's progress by one of the game days on which races compare runs."""

    day: int
    depth: int  # metres
    tiles: int  # dug so far


def score(
    rules: SeasonRules, omens: Iterable[tuple[str, int]], hold_permille: int = 0
) -> SeasonScore:
    """Score (omen id, percent of its aim met) pairs, with the share of the Hold bonus earned."""
    best: dict[str, int] = {}
    for omen, percent in sorted(omens, key=lambda pair: (-pair[1], pair[0])):
        best.setdefault(omen, percent)
    counted = [*best.items()][: rules.omens]
    share = rules.hold_adds * min(hold_permille, WHOLE)
    return SeasonScore(counted, sum(percent for _, percent in counted) * share // WHOLE**2)


def terrain_seed(server_id: int, season: int) -> int:
    """Return the terrain seed that a server's players share for one season."""
    return draw(server_id, f"season:{season}", TERRAINS)


def laps(game: Game) -> Iterator[Lap]:
    run, race_days = game.run, game.rules.seasons.race_days
    # A run that dug in the tutorial has a head start, so it records its own, earlier checkpoints.
    rows = run.laps if run.head_start_seconds else run.history
    return (Lap(day, depth, tiles) for day, depth, tiles, *_ in rows if day in race_days)


def record_wins(game: Game, seasons_won: int) -> bool:
    """Raise the player's total of seasons won to `seasons_won`. Return whether it was lower."""
    if seasons_won <= game.profile.seasons_won:
        return False
    game.profile.seasons_won = seasons_won
    game.emit(EventKind.SEASON_WON)
    return True


def revoke_win(game: Game) -> None:
    """Undo a win that was awarded under a wrong system clock, and any cosmetic it unlocked."""
    profile, worn = game.profile, game.run.cosmetics_loadout
    profile.seasons_won = max(0, profile.seasons_won - 1)
    for key, look in game.content.looks.items():
        need = look.unlocked_by
        if need and need.measure is Measure.SEASONS_WON and profile.seasons_won < need.at_least:
            profile.looks_announced = [each for each in profile.looks_announced if each != key]
            if worn.get(look.slot.value) == key:
                del worn[look.slot.value]
    journal = game.save.journal
    if won := [event for event in journal if event.kind is EventKind.SEASON_WON]:
        journal.remove(won[-1])
    game.refresh_modifiers()
