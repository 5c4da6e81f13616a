"""Stops an action that would bring the character's death much closer, until the player agrees."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto

from game.core import Game
from game.idle import forecast
from game.idle.try_move import Baseline, TimeLoss, copy_after


class MoveKind(Enum):
    """A move that is expected to cost some time is asked about only if it leaves little."""

    PLAIN = auto()
    TRADE = auto()  # A perk or an omen's answer, whose drawback is written beside its button.
    ROUTINE = auto()  # Work or Brace. Work often trades some hours for growth.


class TooCostly(Exception):
    """The action must not be stored. It has already changed `game`, which is only for showing."""

    def __init__(self, loss: TimeLoss, game: Game) -> None:
        super().__init__(loss.seconds)
        self.loss, self.game = loss, game


@contextmanager
def guard(game: Game, accepted_seconds: int | None, kind: MoveKind) -> Iterator[None]:
    """Raise `TooCostly` if the body costs more life than `accepted_seconds` plus a margin."""
    if accepted_seconds is None:  # Nobody can be asked, so anything is allowed.
        yield
        return
    baseline, rules = Baseline(game), game.rules.work
    yield
    enough = rules.brace_offered_seconds if kind is MoveKind.TRADE else rules.asks_within_seconds
    if kind is not MoveKind.PLAIN and forecast.seconds_left(game) >= enough:
        return
    loss = baseline.loss(game)
    if loss and loss.seconds > accepted_seconds + game.rules.time.costly_seconds:
        raise TooCostly(loss, game)


def preview(game: Game, action: Callable[[Game], object]) -> TimeLoss | None:
    """Return the time that an action would lose, if it matters, for a page to state beforehand."""
    if (copy := copy_after(game, action)) is None:
        return None
    copy.save.forecast = forecast.look_ahead(copy)
    loss = Baseline(game).loss(copy, however_far=True)
    return loss if loss and loss.seconds > game.rules.time.costly_seconds else None
