"""Routes (what a button means) for what a Discord server shares, and for its admins' settings.

A player close to death may ring a bell, and each member who answers stops that player's clock for a
while. The Hold is a fortress that a server defends together. A season is a month's competition.
A route that `is_for_anyone` may be pressed on another player's message. Pages are counted from 0.
"""

from typing import Annotated

from pydantic import Field

from bot.routes import Route
from bot.routes.line import ChallengeBits, TerrainSeed
from game.state.hold import GateSide


class AnswerBell(Route):
    bell: int  # The bell's id. An answer always costs the same, so the button holds no price.


class RunOn(Route):
    """Restart one's own clock now, giving up the rest of the delay that bell answers bought."""


class HoldPage(Route):
    is_for_anyone = True


class StandWatch(Route):
    """Spend one of the presser's watches (a daily allowance) on defending the Hold."""

    is_for_anyone = True
    gate: GateSide | None = None  # None means the gate that most needs help.
    work: str | None = None  # The id of a material or class ability to use. None: their best.


class HoldRanks(Route):
    """Open the ranking of all servers' Holds."""

    is_for_anyone = True
    league: Annotated[int, Field(ge=0, le=9)] | None = None  # A size class. None: this server's.


class SeasonBoard(Route):
    is_for_anyone = True
    everywhere: bool = False  # Rank all players, not only this server's.
    last: bool = False  # Show the previous season.
    page: int = 0


class Race(Route):
    """Open the ranking of runs on one terrain and set of challenges, as of one game day."""

    is_for_anyone = True
    everywhere: bool = False
    terrain: TerrainSeed | None = None  # None means the server's, or in a DM the presser's.
    challenge_bits: ChallengeBits = 0  # The optional handicaps, as a bit mask.
    day: int | None = None  # None means the latest ranked day that the presser has reached.
    page: int = 0


class Winners(Route):
    """Open the list of this server's past season winners."""

    is_for_anyone = True
    page: int = 0


class ServerAdminRoute(Route):
    """The base of every /server button. Each handler must call `require_managed_server`."""


class ServerPage(ServerAdminRoute):
    topic: str = ""  # Empty for the overview.


class FinishSetUp(ServerAdminRoute):
    """Leave the first-time set-up page for good."""


class ChronicleHere(ServerAdminRoute):
    """Send the chronicle, the server's daily news post, to the channel of the pressed message."""


class ChronicleAt(ServerAdminRoute):
    hour: Annotated[int, Field(ge=0, lt=24)] | None = None  # UTC. None means the host's default.


class StopChronicle(ServerAdminRoute):
    pass


class PostBegin(ServerAdminRoute):
    """Post a Begin button for new players in the channel of the pressed message."""


class PrivateForAll(ServerAdminRoute):
    on: bool  # Whether every reply in this server is shown only to the player who asked.


class NameTheHold(ServerAdminRoute):
    on: bool  # Whether the global ranking of Holds may show this server's name.


class GivePrize(ServerAdminRoute):
    """Try again now to give the prize role to the season's winner."""


class NoPrize(ServerAdminRoute):
    """Stop giving a role to season winners."""
