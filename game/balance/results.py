"""What the scripted players come to. A line is played when a row first asks, and only once."""

from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import Executor, Future
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from game.balance.outcome import Outcome, play_out
from game.balance.playthrough import Player, calling_of
from game.balance.roster import Entry, roster
from game.content import Content, load_content

R = TypeVar("R")

Study = Callable[[Player, int, Content], R]


class Results:
    def __init__(self, seeds: range, pool: Executor) -> None:
        self.seeds, self.content, self._pool = seeds, load_content(), pool
        self.roster = roster(self.content)
        self._jobs: dict[Hashable, Future[Any]] = {}

    def __getitem__(self, name: str) -> list[Outcome]:
        """By the roster's name, in the order of the seeds."""
        return self.study(play_out, self.roster[name])

    def study(self, study: Study[R], *entries: Entry) -> list[R]:
        return [job.result() for job in self.begin(study, entries)]

    def begin(self, study: Study[R], entries: Iterable[Entry]) -> list[Future[R]]:
        """Without waiting, so that every core has work."""
        return [self._job(study, e.player, seed) for e in entries for seed in e.seeds(self.seeds)]

    def of_seeds(self, play: Callable[[Content, int], R], seeds: range) -> list[R]:
        """For what is not one player's line."""
        return list(self._pool.map(partial(_with_tables, play), seeds))

    def _job(self, study: Study[R], player: Player, seed: int) -> Future[R]:
        """The devoted miner and the devoted player whom the seed makes a miner are one line."""
        key = study, replace(player, calling=calling_of(player, seed, self.content)), seed
        if key not in self._jobs:
            self._jobs[key] = self._pool.submit(_studied, study, player, seed)
        return self._jobs[key]


def _studied(study: Study[R], player: Player, seed: int) -> R:
    return study(player, seed, load_content())


def _with_tables(play: Callable[[Content, int], R], seed: int) -> R:
    return play(load_content(), seed)
