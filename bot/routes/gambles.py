"""Black Hollow and the Astrolabe."""

from bot.routes import Route


class EnterHollow(Route):
    offer: str


class TakeDoor(Route):
    offer: str
    door: str


class LeaveHollow(Route):
    offer: str


class HoldRitual(Route):
    offer: str
