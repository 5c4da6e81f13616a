"""A server's settings."""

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
