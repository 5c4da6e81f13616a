"""The input and the output of a turn, which is one locked transaction on a player's game."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.clock import SECOND_MS, Millis
from bot.turns.news import News
from db.bells import Bell
from game.core import Game
from game.state.save import Forecast
from game.state.summary import Summary
from game.units import ceil_div

Result = TypeVar("Result", covariant=True)


@dataclass(frozen=True, slots=True)
class Actor:
    """The player who takes a turn, and what is known about their request."""

    user_id: int
    name: str = ""  # Their name across Discord.
    guild_id: int | None = None
    member_name: str = ""  # Their display name in that server.
    request_id: int | None = None  # An action is applied at most once for each id.
    can_be_answered: Callable[[], Awaitable[bool]] | None = None  # If it gives False, no commit.
    # They accept that the action may bring death this many game seconds closer. None: any amount.
    accepted_seconds: int | None = None
    lacks_bot: bool = False  # They asked from a place that the bot is not in, so DMs may fail.


@dataclass(frozen=True, slots=True)
class Turn(Generic[Result]):
    """A finished turn, for a screen to show."""

    user_id: int
    game: Game  # As committed. It is also cached, so a screen must never change it.
    result: Result  # What the action returned.
    forecast_before: Forecast  # The prediction of death as it stood just before the action.
    now: int  # In Unix seconds.
    clock_read_at: Millis  # The real time at which the run's clock had its present reading.
    summary: Summary = field(default_factory=Summary)  # What happened while the player was away.
    news: News = field(default_factory=News)  # What the bot has to tell, such as an outage.
    is_own_turn: bool = True  # False for a read-only peek, which may be at another player's run.
    lacks_bot: bool = False  # As in `Actor`.
    unread_key: str = ""  # Names the stored copy of `summary` and `news`, kept until shown.
    replaces_warning: bool = False  # The reply warns of death, so a DM is sent only if it fails.
    bell: Bell | None = None  # The player's latest call for help to their server.
    bell_can_ring: bool = False  # The player has a server with a channel to post that call in.
    watches_available: int = 0  # How often they can still defend this server's shared fortress.

    @property
    def delay_seconds(self) -> int:
        """The real time until the run's clock moves again, if a bell or outage delayed it."""
        return max(0, self.clock_read_at // SECOND_MS - self.now)

    def unix(self, moment: int) -> int:
        """Convert a moment in game seconds to Unix seconds, for a Discord timestamp.

        A moment from before a pause or an outage comes out late by the length of that gap.
        """
        clock = self.game.save.clock
        real_ms_to_go = (moment - clock.seconds) * SECOND_MS // clock.pace
        return ceil_div(self.clock_read_at + real_ms_to_go, SECOND_MS)

    def real_seconds(self, game_seconds: int) -> int:
        return ceil_div(game_seconds, self.game.save.clock.pace)
