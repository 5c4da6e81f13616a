"""Plays scripted games in a process pool, on demand. Each measured game is played only once."""

from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Executor, Future
from dataclasses import replace
from itertools import repeat
from typing import Any, TypeVar

from balance.line_stats import LineStats, play_out
from balance.playthrough import Player, calling_of
from balance.roster import Entry, roster
from game.content import Content, load_content

R = TypeVar("R")

Measure = Callable[[Player, int, Content], R]  # plays one game from a seed, and returns a finding


class Results:
    def __init__(self, seeds: range, pool: Executor) -> None:
        self.seeds, self.content, self._pool = seeds, load_content(), pool
        self.roster = roster(self.content)  # every scripted player, by name
        self._jobs: dict[Hashable, Future[Any]] = {}

    def __getitem__(self, name: str) -> list[LineStats]:
        """Return the statistics of the roster's player of that name, in the order of the seeds."""
        return self.measure(play_out, self.roster[name])

    def measure(self, measure: Measure[R], *entries: Entry) -> list[R]:
        return [job.result() for job in self.submit(measure, entries)]

    def submit(self, measure: Measure[R], entries: Iterable[Entry]) -> list[Future[R]]:
        """Start the games without waiting for them, so that every core has work."""
        return [self._job(measure, e.player, seed) for e in entries for seed in e.seeds(self.seeds)]

    def map_seeds(self, play: Callable[[int, Content], R], seeds: range) -> list[R]:
        """Call `play` for each seed in the pool, without caching."""
        return list(self._pool.map(_call_with_content, repeat(play), seeds))

    def _job(self, measure: Measure[R], player: Player, seed: int) -> Future[R]:
        # The seed picks the calling (class) if none is set. The key has it, so both share a job.
        key = measure, replace(player, calling=calling_of(player, seed, self.content)), seed
        if key not in self._jobs:
            self._jobs[key] = self._pool.submit(_call_with_content, measure, player, seed)
        return self._jobs[key]


def _call_with_content(play: Callable[..., R], *args: object) -> R:
    """Each worker process loads the tables itself, so that they are not pickled for every game."""
    return play(*args, load_content())
