"""A server's settings."""

from typing import Annotated

from pydantic import Field

from bot.routes import Route


class Managing(Route):
    """Any button of `/server`. Its handler checks the presser with `managed_server`."""


class ServerPage(Managing):
    topic: str = ""
    """None given is the overview."""


class FinishSetUp(Managing):
    pass


class ChronicleHere(Managing):
    """Post the chronicle in the channel of the pressed message."""


class StopChronicle(Managing):
    pass


class PostBegin(Managing):
    """Post the Begin button in the channel of the pressed message."""


class PrivateForAll(Managing):
    on: bool


class NameTheHold(Managing):
    on: bool


class ChronicleAt(Managing):
    hour: Annotated[int, Field(ge=0, lt=24)] | None = None
    """In UTC. None is at the daily tick."""


class GivePrize(Managing):
    """Try now to move the winner's role."""


class NoPrize(Managing):
    pass
