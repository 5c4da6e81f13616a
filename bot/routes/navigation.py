"""Routes (what a button means) that lead to the game's main screens.

Every field has a default, so any screen can link to any other. Pages are counted from zero. A
digger is the player's character, and challenges are a run's optional handicaps.
"""

from bot.routes import Route
from bot.routes.line import ChallengeBits, TerrainSeed
from db.boards import Board


class DigSite(Route):
    """Open the mine."""


class GatherSite(Route):
    """Open the surface, where food, water, wood and rocks are gathered."""


class WallSite(Route):
    """Open the wall that holds off the Maw, the monster that besieges the village."""

    side: str | None = None  # "east" or "west". None means the weaker side.


class Workshop(Route):
    page: int = 0
    amount: int | None = None  # If set, choosing a recipe orders this many and skips its page.


class Machines(Route):
    """Open the list of buildings."""

    page: int = 0


class Stores(Route):
    """Open the inventory."""

    page: int = 0


class Ledger(Route):
    """Open the full list of what was gained and lost while the player was away."""


class VillageHall(Route):
    """Open the village's page: the current goal and a story's choice."""


class OmenPage(Route):
    """Open the page of the next omen, a temporary change in how the Maw behaves."""


class Relics(Route):
    """Open the list of the mine's sealed rooms and of the relics kept from them."""


class Calling(Route):
    """Open the page of the digger's calling (character class), skills and perks."""


class Heirs(Route):
    """Open the list of villagers who could succeed the digger."""

    calling: str | None = None  # Preview a switch to this calling. Nothing is changed.


class Lineage(Route):
    """Open the history of a run's successive diggers."""

    page: int | None = None  # None means the last page, which has the current digger.
    player: int | None = None  # A user id. None means the presser.


class BlackHollow(Route):
    """Open Black Hollow, a push-your-luck expedition."""


class Ritual(Route):
    """Open the page that offers the ritual, which adds rare materials to the mine."""


class Journal(Route):
    page: int = 0


class Boards(Route):
    """Open an all-time leaderboard."""

    is_for_anyone = True  # It also works on another player's message.
    board: Board = Board.DAYS
    everywhere: bool = False  # Rank all players, not only this server's.
    challenge: str = ""  # If set, count only runs played under this challenge.
    page: int = 0


class ProfilePage(Route):
    player: int | None = None  # A user id. None means the presser.


class Settings(Route):
    """Open the player's own settings."""


class NewRun(Route):
    """Open the set-up page for a new run, with these choices filled in."""

    calling: str | None = None  # None means the current run's calling.
    challenge_bits: ChallengeBits = 0
    terrain: TerrainSeed | None = None  # None means a random terrain.


class Help(Route):
    topic: str | None = None
    page: int = 0


class NoDms(Route):
    """Turn every kind of DM off, and show the settings."""
