"""Who takes a turn, and what it hands to a screen."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.clock import SECOND_MS, Millis
from bot.turns.news import News
from db.bells import Bell
from game.core import Game
from game.state.sections import Forecast
from game.state.summary import Summary
from game.units import ceil_div

Result = TypeVar("Result", covariant=True)


@dataclass(frozen=True, slots=True)
class Actor:
    """A player, with whatever is known of where and how they asked."""

    user_id: int
    name: str = ""
    guild_id: int | None = None
    member_name: str = ""
    request_id: int | None = None
    """An action is applied once for each."""
    can_be_answered: Callable[[], Awaitable[bool]] | None = None
    """Asked just before the commit."""
    accepted_seconds: int | None = None
    """By how much they have agreed to bring the end closer. None for one who cannot be asked."""
    lacks_bot: bool = False


@dataclass(frozen=True, slots=True)
class Turn(Generic[Result]):
    user_id: int
    game: Game
    """As it was committed. A screen may read it at leisure, and must never change it."""
    result: Result
    """What the action returned."""
    forecast_before: Forecast
    """After the catch-up and before the action."""
    now: int
    """In Unix seconds."""
    present_at: Millis
    """When the run's clock read what it reads: for a fallen digger, the moment of the death."""
    summary: Summary = field(default_factory=Summary)
    """The returns that the player has not yet seen."""
    news: News = field(default_factory=News)
    is_visit: bool = True
    """False for a peek, which may be at another player's run."""
    lacks_bot: bool = False
    """The player asked from a place that the bot is not in, so its DMs may not reach them."""
    unread_key: str = ""
    """Where the summary and the news are stored until they have been shown."""
    stands_for_warning: bool = False
    """It is the first to show a peril, so no warning follows if the player sees it."""
    bell: Bell | None = None
    """The player's latest."""
    bell_can_ring: bool = False
    watches_here: int = 0
    """That the player could stand where they asked: none outside a server."""

    @property
    def held_seconds(self) -> int:
        """Real time until the run's clock moves again, if a bell or a grace is holding it."""
        return max(0, self.present_at // SECOND_MS - self.now)

    def unix(self, moment: int) -> int:
        """A moment on the run's clock in Unix seconds, as for `<t:…:R>`.

        It holds while the clock runs. A moment before a pause or an outage comes out late by that.
        """
        clock = self.game.save.clock
        return ceil_div(
            self.present_at + (moment - clock.seconds) * SECOND_MS // clock.pace, SECOND_MS
        )

    def real_seconds(self, game_seconds: int) -> int:
        """A span of game time, as long as it takes by the wall clock."""
        return ceil_div(game_seconds, self.game.save.clock.pace)
