"""`GameManager`: the life of a run, as the bot and the scripted players drive it.

Pausing, callings, the carry-on and a new run are actions like any other, in the modules nearby.
"""

from collections.abc import Callable
from typing import Self, TypeVar

from pydantic import JsonValue

from game.content import Content
from game.core import Game
from game.idle import forecast
from game.idle.simulator import OfflineSimulator
from game.idle.warnings import check_warnings
from game.lifecycle import export, new_run
from game.state.codec import copy_run
from game.state.profile import Profile, Score
from game.state.save import RunSeeds
from game.state.summary import Summary
from game.systems import days
from game.systems.digger import records
from game.systems.siege import fronts, maw
from game.systems.stores import survival

R = TypeVar("R")


class GameManager:
    def __init__(self, game: Game) -> None:
        """A loaded save opens with its stores in bounds and its threat up to date."""
        self.game = game
        survival.spill(game)
        fronts.align(game)
        maw.refresh_threat_state(game)

    @classmethod
    def first_run(cls, profile: Profile, content: Content, seeds: RunSeeds) -> Self:
        return cls(new_run.first_run(profile, content, seeds))

    @property
    def is_running(self) -> bool:
        """False while paused, dead or in Black Hollow. The queue runs under a frozen clock too."""
        return not self.game.save.clock.is_paused

    def catch_up(self, seconds: int) -> None:
        if self.is_running and seconds > 0:
            OfflineSimulator(self.game).simulate(seconds)

    def act(self, action: Callable[[Game], R]) -> R:
        """Take an action, leaving what it gained and cost in `game.tally`, and look ahead anew."""
        result = self.apply(action)
        self.renew_forecast()
        return result

    def adjust(self, action: Callable[[Game], R]) -> R:
        """As `act`, for a change of the profile alone. An untouched run keeps its forecast."""
        before = copy_run(self.game.save)
        result = self.apply(action)
        if self.game.save != before:
            self.renew_forecast()
        return result

    def apply(self, action: Callable[[Game], R]) -> R:
        """As `act`, for one of a series: the caller renews the forecast after the last."""
        self.game.tally = Summary()
        result = action(self.game)
        if self.is_running:
            days.settle(self.game)
        return result

    def look(self) -> None:
        if forecast.is_stale(self.game):
            self.renew_forecast()

    def renew_forecast(self) -> None:
        self.game.save.forecast = forecast.look_ahead(self.game)

    def take_summary(self) -> Summary:
        """Hand over what the player has yet to see."""
        summary, self.game.save.summary = self.game.save.summary, Summary()
        check_warnings(self.game, summary)
        return summary

    def restore_summary(self, summary: Summary) -> None:
        """Take back a summary that never reached the player."""
        summary.add(self.game.save.summary)
        self.game.save.summary = summary

    def standing(self) -> Score:
        return records.standing(self.game)

    def export(self) -> dict[str, JsonValue]:
        return export.export(self.game)
