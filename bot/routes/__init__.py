"""What a button means, as typed data. Each command group keeps its routes in a module here.

    class RaiseWall(Route):
        material: str | None = None
        blocks: int | None = None

A route travels in a `custom_id`, so its name and values must fit in about 70 characters. Fields may
be strings, integers, booleans, enums, None and tuples of those. Bound an integer with
`Annotated[int, Field(...)]`. One that spends or ends something is a `Quoted`: see quoted.py.
"""

from dataclasses import dataclass, field
from typing import ClassVar, dataclass_transform

from game.core import Game
from game.idle.moves import Move


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Route:
    """Subclasses become frozen dataclasses, and are known on the wire by their class name."""

    is_for_anyone: ClassVar[bool] = False
    """It works on another player's message too, and is then answered privately."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)

    def repeated(self, game: Game) -> "Route":  # noqa: ARG002
        """The same request, in a form that fits on a button, for when the player is asked first."""
        return self

    def to_last(self) -> Move | None:
        """Its move, if that is made to last longer. The button is highlighted only if it would."""
        return None


class Home(Route):
    """The panel. A button that no longer means anything leads here too."""
