"""Routes: what a button or menu entry means, as typed data.

A route is written into its button's `custom_id` (see codec.py), so the bot keeps no state for
buttons, and they work after a restart. A slash command builds the same route and calls the same
handler. Old messages hold the class name and the fields in order, so do not rename a route, and
add fields only at the end, with defaults.

The name and values must fit in about 70 characters. Fields may be strings, integers, booleans,
enums, None and tuples of those. Bound an integer with `Annotated[int, Field(...)]`.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self, dataclass_transform
from zlib import crc32

from game.core import Game
from game.idle.moves import Move
from game.lookup import slug


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Route:
    """The base of all routes. Each subclass becomes a frozen dataclass."""

    # Whether it also works on another player's message. The presser is then answered privately.
    is_for_anyone: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    def shortened(self, game: Game) -> "Route":  # noqa: ARG002
        """Return an equivalent route that fits in a confirmation button's `custom_id`."""
        return self

    def life_extending_move(self) -> Move | None:
        """Return this route's move if its purpose is to delay the character's death, else None.

        Screens simulate the move, and do not highlight its button if it only hastens the death.
        """
        return None


class Home(Route):
    """Open the panel (the /status screen). A button whose route cannot be decoded does too."""


class Quoted(Route, ABC):
    """A route that spends or ends something, and so must do exactly what its screen showed.

    A button may be pressed long after it was drawn, or twice. So it carries a hash of its terms,
    such as the price, and `visits.act_unless_stale` acts only while that hash is still the same.
    """

    # None for a slash command, which always accepts the current terms.
    terms_hash: str | None = field(default=None, kw_only=True, compare=False)
    # The index of the hash among the encoded values. It is 0 except in routes that were
    # released with other fields first.
    hash_position: ClassVar[int] = 0

    @abstractmethod
    def terms(self, game: Game) -> object:
        """Return what must not change before the press, as plain data with a stable `repr`.

        Include the price, and whatever distinguishes this offer from the next. Leave out
        anything that changes every second, or nobody could press in time.
        """

    def current_hash(self, game: Game) -> str:
        return hash_terms(self.terms(game))

    def with_terms_hash(self, game: Game) -> Self:
        copy = object.__new__(type(self))  # `replace` is too slow for a menu of 25 entries.
        vars(copy).update(vars(self), terms_hash=self.current_hash(game))
        return copy

    def shortened(self, game: Game) -> Route:  # noqa: ARG002
        """Shorten a slash command's typed names to ids. A button's route has ids already."""
        if self.terms_hash is not None:
            return self
        ids = {name: slug(text) for name, text in vars(self).items() if isinstance(text, str)}
        return replace(self, **ids)

    def is_stale(self, game: Game) -> bool:
        return self.terms_hash is not None and self.terms_hash != self.current_hash(game)


def hash_terms(terms: object) -> str:
    return f"{crc32(repr(terms).encode()):x}"


def life_stage_key(game: Game) -> str:
    """Return a key that changes with a new run or character, the tutorial's end, or a death."""
    run = game.run
    stage = "dead" if run.is_dead else "new" if run.tutorial_clock_frozen else "alive"
    return f"{run.run_uuid[:8]}{stage}{run.generation}"
