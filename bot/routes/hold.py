"""The Hold. Its buttons work for whoever presses them, with that player's own watches."""

from typing import Annotated

from pydantic import Field

from bot.routes import Route
from game.state.hold import Quarter


class HoldPage(Route):
    is_for_anyone = True


class StandWatch(Route):
    """It always costs one watch. What is left out is chosen soundly as it is pressed."""

    is_for_anyone = True

    gate: Quarter | None = None
    work: str | None = None


class HoldRanks(Route):
    is_for_anyone = True

    league: Annotated[int, Field(ge=0, le=9)] | None = None
    """This server's own, unless one is named."""
