"""Buildings and machines."""

from bot.routes import Route


class OpenBuilding(Route):
    building: str


class PutUp(Route):
    building: str


class FillTank(Route):
    building: str | None = None
    """All that are switched on, unless one is named."""


class SwitchMachine(Route):
    building: str
    on: bool
