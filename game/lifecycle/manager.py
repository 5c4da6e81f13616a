"""`GameManager`: how the bot and the scripted players advance a run and apply actions to it.

An action is any function of a `Game`. The forecast is a simulation of what will happen if the
player does nothing more, and is stored in the save. The pause actions are here too.
"""

from collections.abc import Callable
from typing import TypeVar

from game.core import Game
from game.idle import forecast
from game.idle.simulator import OfflineSimulator
from game.idle.warnings import check_warnings
from game.refusals import Reason, Refusal
from game.state.copying import copy_record
from game.state.summary import Summary
from game.systems import days
from game.systems.siege import maw
from game.systems.stores import survival

R = TypeVar("R")


class GameManager:
    def __init__(self, game: Game) -> None:
        """Adjust a loaded save's supplies, attacked sides and threat level to the present rules."""
        self.game = game
        survival.spill(game)
        maw.sync_fronts(game)
        maw.refresh_threat_state(game)

    @property
    def is_running(self) -> bool:
        """Whether time is simulated: not while paused, dead or on an expedition.

        It is true while the tutorial freezes the day clock, because the dig queue still runs.
        """
        return not self.game.save.clock.is_paused

    def catch_up(self, seconds: int) -> None:
        """Simulate that many game seconds, unless the run is paused."""
        if self.is_running and seconds > 0:
            OfflineSimulator(self.game).simulate(seconds)

    def act(self, action: Callable[[Game], R]) -> R:
        """Apply an action and renew the forecast. Its gains and costs are left in `game.tally`."""
        result = self.apply(action)
        self.renew_forecast()
        return result

    def change_settings(self, action: Callable[[Game], R]) -> R:
        """Like `act`, but renew the forecast only if the save changed."""
        before = copy_record(self.game.save)
        result = self.apply(action)
        if self.game.save != before:
            self.renew_forecast()
        return result

    def apply(self, action: Callable[[Game], R]) -> R:
        """Like `act`, but leave it to the caller to renew the forecast, after several actions."""
        self.game.tally = Summary()
        result = action(self.game)
        if self.is_running:
            days.after_action(self.game)
        return result

    def renew_stale_forecast(self) -> None:
        if forecast.is_stale(self.game):
            self.renew_forecast()

    def renew_forecast(self) -> None:
        self.game.save.forecast = forecast.look_ahead(self.game)

    def take_summary(self) -> Summary:
        """Return the summary of what the player has not yet seen, and start an empty one."""
        summary, self.game.save.summary = self.game.save.summary, Summary()
        check_warnings(self.game, summary)  # This fills in the summary's texts for the player.
        return summary

    def restore_summary(self, summary: Summary) -> None:
        """Put back a summary from `take_summary` that was never delivered."""
        summary.add(self.game.save.summary)
        self.game.save.summary = summary


def pause_game(game: Game) -> None:
    game.require_active()
    game.save.update_pause(by_player=True)


def resume_game(game: Game) -> None:
    """Undo the player's own pause. Refuse if a death or an expedition paused the run."""
    if game.run.is_dead:
        raise Refusal(Reason.DEAD)
    if game.is_world_input_blocked:
        raise Refusal(Reason.IN_THE_HOLLOW)
    if not game.save.clock.is_paused:
        raise Refusal(Reason.NOT_PAUSED)
    game.save.update_pause(by_player=False)
