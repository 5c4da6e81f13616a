"""Routes (what a button means) for what a player keeps across runs: records, settings and data."""

from typing import Annotated

from pydantic import Field

from bot.routes import Route
from game.content.progression import Slot


class TopRuns(Route):
    player: int | None = None  # A user id. None means the presser.
    page: int = 0


class CodexPage(Route):
    """Open the codex, the list of everything that the player has discovered."""

    chapter: str = ""  # Empty for the table of contents.


class Reread(Route):
    ending: str  # The id of a story ending that the player has reached.


class Wardrobe(Route):
    page: int = 0


class Wear(Route):
    look: str  # The id of a cosmetic item.


class TakeOff(Route):
    slot: Slot  # Where the cosmetic item is worn.


class Notices(Route):
    """Open the player's notices, such as death warnings, whether or not they were sent by DM."""

    page: int = 0


class ChooseDms(Route):
    selected: tuple[str, ...] = ()  # The kinds of DM to receive. All others are turned off.


class SetLead(Route):
    hours: Annotated[int, Field(ge=2, le=24)]  # How many game hours before a death to send a DM.


class SetPrivate(Route):
    on: bool  # Whether only the player sees the bot's replies to them.


class SetNamed(Route):
    on: bool  # Whether global leaderboards show the player's Discord name.


class SetBell(Route):
    on: bool  # Whether the bot may post a call for help in a server as the player nears death.


class Export(Route):
    """Download everything that is stored about the player."""


class Forget(Route):
    """Erase the player's data if `run` is their current run's id. Otherwise ask them to confirm."""

    run: str  # Empty until they have been asked.


class Keep(Route):
    """Answer no when asked whether to erase the player's data."""
