"""The season's board, the races and a server's winners. Anyone may turn their pages."""

from typing import Annotated

from pydantic import Field

from bot.routes import Route
from game.lifecycle.harrow import CHALLENGE_SETS, TERRAINS


class SeasonBoard(Route):
    is_for_anyone = True
    everywhere: bool = False
    last: bool = False
    """The season before this one."""
    page: int = 0


class Race(Route):
    is_for_anyone = True
    everywhere: bool = False
    terrain: Annotated[int, Field(ge=0, lt=TERRAINS)] | None = None
    """That of the server's Harrow, or outside a server the presser's own, unless one is named."""
    dared: Annotated[int, Field(ge=0, lt=CHALLENGE_SETS)] = 0
    day: int | None = None
    """The last race day that the presser has passed, unless one is named."""
    page: int = 0


class Winners(Route):
    is_for_anyone = True
    page: int = 0
