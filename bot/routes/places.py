"""The way to each screen. Every field has a default, so any screen can lead to any other."""

from bot.routes import Route


class DigSite(Route):
    pass


class GatherSite(Route):
    pass


class WallSite(Route):
    side: str | None = None
    """The weaker front, unless one is named."""


class Workshop(Route):
    pass


class Machines(Route):
    pass


class Stores(Route):
    pass


class VillageHall(Route):
    pass


class Calling(Route):
    pass


class Lineage(Route):
    page: int | None = None
    """The last, which has the present digger, unless one is named."""
    player: int | None = None


class BlackHollow(Route):
    pass


class Ritual(Route):
    pass


class Journal(Route):
    page: int = 0


class Boards(Route):
    pass


class ProfilePage(Route):
    player: int | None = None


class Settings(Route):
    pass


class NewRun(Route):
    pass


class Help(Route):
    topic: str | None = None


class NoDms(Route):
    """Turn every kind of DM off."""
