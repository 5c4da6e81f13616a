"""A press that spends or ends something does what its screen showed, or nothing.

    class PutUp(Quoted):
        building: str

        def terms(self, game):
            return standing(game, self.building), price(game, self.building)

`frame.screen` marks each such route with a hash of its terms, and the handler's `confirm` acts only
while they are the same.
"""

from abc import ABC, abstractmethod
from dataclasses import field, replace
from typing import ClassVar, Self
from zlib import crc32

from bot.routes import Route
from game.core import Game
from game.lookup import slug


class Quoted(Route, ABC):
    offer: str | None = field(default=None, kw_only=True, compare=False)
    """The mark. A command has none, and always means the present."""

    offer_at: ClassVar[int] = 0
    """Its place on the wire. Only routes that were released with other fields first move it."""

    @abstractmethod
    def terms(self, game: Game) -> object:
        """The price, and what tells this offer from the next, as plain data with a steady `repr`.

        Leave out whatever changes by the second, or nobody could press in time.
        """

    def mark(self, game: Game) -> str:
        return hash_terms(self.terms(game))

    def marked(self, game: Game) -> Self:
        """A menu may hold 25, and `replace` would take longer than their terms."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), offer=self.mark(game))
        return twin

    def repeated(self, game: Game) -> Route:  # noqa: ARG002
        """A command holds names as they were typed, which may be of any length."""
        if self.offer is not None:
            return self
        typed = {name: slug(text) for name, text in vars(self).items() if isinstance(text, str)}
        return replace(self, **typed)

    def stands(self, game: Game) -> bool:
        return self.offer is None or self.offer == self.mark(game)


def hash_terms(terms: object) -> str:
    return f"{crc32(repr(terms).encode()):x}"


def occasion(game: Game) -> str:
    """This run, this digger, and this stage of their life."""
    run = game.run
    stage = "dead" if run.is_dead else "new" if run.tutorial_clock_frozen else "alive"
    return f"{run.run_uuid[:8]}{stage}{run.generation}"
