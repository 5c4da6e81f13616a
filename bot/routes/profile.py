"""What a player keeps across runs: records, looks, notices and settings."""

from typing import Annotated

from pydantic import Field

from bot.routes import Route
from game.content.line import Slot


class TopRuns(Route):
    player: int | None = None
    page: int = 0


class Wardrobe(Route):
    page: int = 0


class Wear(Route):
    look: str


class TakeOff(Route):
    slot: Slot


class Notices(Route):
    page: int = 0


class ChooseDms(Route):
    picks: tuple[str, ...] = ()


class SetLead(Route):
    hours: Annotated[int, Field(ge=2, le=24)]


class SetPrivate(Route):
    on: bool


class SetNamed(Route):
    on: bool
