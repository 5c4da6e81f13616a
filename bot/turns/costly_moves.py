"""Stops an action that would bring the character's death much closer, until the player agrees."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.core import Game
from game.idle import forecast
from game.idle.try_move import Baseline, TimeLoss


class TooCostly(Exception):
    """The action must not be stored. It has already changed `game`, which is only for showing."""

    def __init__(self, loss: TimeLoss, game: Game) -> None:
        super().__init__(loss.seconds)
        self.loss, self.game = loss, game


@contextmanager
def guard(game: Game, accepted_seconds: int | None, *, is_routine: bool) -> Iterator[None]:
    """Raise `TooCostly` if the body costs more life than `accepted_seconds` plus a margin.

    Work often trades some hours for growth, so a routine is stopped only if it leaves few of them.
    """
    if accepted_seconds is None:  # Nobody can be asked, so anything is allowed.
        yield
        return
    baseline = Baseline(game)
    yield
    if is_routine and forecast.seconds_left(game) >= game.rules.work.asks_within_seconds:
        return
    loss = baseline.loss(game)
    if loss and loss.seconds > accepted_seconds + game.rules.time.costly_seconds:
        raise TooCostly(loss, game)
