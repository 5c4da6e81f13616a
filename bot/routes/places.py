"""The way to each screen. Every field has a default, so any screen can lead to any other."""

from bot.routes import Route
from bot.routes.new_run import Dared, Terrain
from db.boards import Board


class DigSite(Route):
    pass


class GatherSite(Route):
    pass


class WallSite(Route):
    side: str | None = None
    """The weaker front, unless one is named."""


class Workshop(Route):
    page: int = 0
    amount: int | None = None
    """With an amount, picking a recipe orders that many at once."""


class Machines(Route):
    page: int = 0


class Stores(Route):
    page: int = 0


class Ledger(Route):
    pass


class VillageHall(Route):
    pass


class OmenPage(Route):
    pass


class Relics(Route):
    pass


class Calling(Route):
    pass


class Heirs(Route):
    calling: str | None = None
    """The calling that the heir would take, if it is not the line's. Looking changes nothing."""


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
    is_for_anyone = True
    board: Board = Board.DAYS
    everywhere: bool = False
    challenge: str = ""
    page: int = 0


class ProfilePage(Route):
    player: int | None = None


class Settings(Route):
    pass


class NewRun(Route):
    calling: str | None = None
    """That of the present run, unless one is named."""
    dared: Dared = 0
    """The challenges, as bits: their ids would not all fit in a custom id."""
    terrain: Terrain | None = None


class Help(Route):
    topic: str | None = None
    page: int = 0


class NoDms(Route):
    """Turn every kind of DM off."""
