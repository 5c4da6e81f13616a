"""What a turn hands to a screen."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.clock import SECOND_MS, Millis
from bot.turns.news import News
from game.core import Game
from game.state.sections import Forecast
from game.state.summary import Summary
from game.units import ceil_div

Result = TypeVar("Result", covariant=True)


@dataclass(frozen=True, slots=True)
class Turn(Generic[Result]):
    user_id: int
    game: Game
    """As it was committed. It is this turn's own copy, so a screen may read it at leisure."""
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

    def seconds_until(self, moment: int) -> int:
        """Real seconds from now to a moment on the run's clock."""
        return self.unix(moment) - self.now
