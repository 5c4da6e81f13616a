"""The simulator, which is the only way that game time passes.

The rules are written for one second, but simulating each second would be too slow. So a step covers
many, and must give exactly the same result. Each system's `max_step_seconds` ends the step before a
change that another system would read. A quiet day is then a single step. The digger is the player's
character, and the Maw is the monster that eats the village's wall.
"""

from game.core import Game
from game.idle.warnings import check_warnings
from game.state.run import Cause
from game.state.save import Save
from game.state.summary import Summary
from game.systems import days
from game.systems.digger import death, hand_work, race
from game.systems.mine import mining
from game.systems.people import village
from game.systems.siege import maw
from game.systems.stores import survival
from game.systems.works import crafts, machines
from game.units import DAY


class OfflineSimulator:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.steps = 0  # how many have been simulated, for tests and benchmarks

    def simulate(self, elapsed_seconds: int) -> Summary:
        """Run until the time is up or the digger dies, and return a summary of what happened.

        The summary is also added to the save. Callers must check for a pause, which this ignores.
        """
        game, summary = self._game, Summary()
        outer_tally, game.tally = game.tally, summary
        if elapsed_seconds > 0:
            self._dawn_if_due()
        while summary.elapsed_seconds < elapsed_seconds and not game.run.is_dead:
            seconds = self._max_step_seconds(elapsed_seconds - summary.elapsed_seconds)
            summary.elapsed_seconds += seconds
            self._step(seconds)
        game.tally = outer_tally
        maw.refresh_threat_state(game)
        _add_to_save(game.save, summary)
        check_warnings(game, summary)
        return summary

    def _run_systems(self, seconds: int) -> None:
        """The order matters: production precedes eating, and the digger eats first."""
        game = self._game
        self._simulate_tasks(seconds)
        machines.run_machines(game, seconds)
        survival.sustain_digger(game, seconds)
        self._check_starvation()
        village.serve_rations(game, seconds)
        machines.burn_hearths(game, seconds)
        self._simulate_black_rot()
        self._simulate_maw(seconds)

    def _step(self, seconds: int) -> None:
        """Simulate one step. The clock moves first, so systems run as of its last second."""
        game, clock = self._game, self._game.save.clock
        self.steps += 1
        clock.seconds += seconds
        if game.run.tutorial_clock_frozen:  # Only digging and crafting run in the tutorial.
            game.run.head_start_seconds += self._simulate_tasks(seconds)
        else:
            clock.day_seconds += seconds
            hand_work.rest(game, seconds)
            self._run_systems(seconds)
        survival.spill(game)
        race.take_lap(game)
        self._dawn_if_due()

    def _max_step_seconds(self, limit: int) -> int:
        game = self._game
        if not game.run.tutorial_clock_frozen:
            limit = min(limit, DAY - game.save.clock.day_seconds)
            limit = survival.max_step_seconds(game, *machines.steady_inflow(game, limit))
            limit = maw.max_step_seconds(game, limit)
        limit = race.max_step_seconds(game, limit)
        return mining.max_step_seconds(game, crafts.max_step_seconds(game, limit))

    def _simulate_tasks(self, seconds: int) -> int:
        """Dig and craft, and return the seconds for which the dig queue had work."""
        idle = mining.work(self._game, seconds)
        crafts.advance(self._game, seconds)
        return seconds - idle

    def _check_starvation(self) -> None:
        if cause := survival.starvation_cause(self._game):
            death.on_player_died(self._game, cause)

    def _simulate_black_rot(self) -> None:
        """At the end of a day, kill the villagers lost to disease or to a ritual."""
        if self._game.save.clock.day_seconds == DAY:
            village.apply_daily_deaths(self._game)

    def _simulate_maw(self, seconds: int) -> None:
        maw.advance(self._game, seconds)
        if maw.any_front_breached(self._game):
            death.on_player_died(self._game, Cause.MAW_BREACH)

    def _dawn_if_due(self) -> None:
        """Start the next day if it is due. If the digger is dead, it waits for a successor."""
        if self._game.save.clock.day_seconds == DAY and not self._game.run.is_dead:
            days.dawn(self._game)


def _add_to_save(save: Save, new: Summary) -> None:
    """Add `new` to the unread summary, and to the ledger (totals since the last absence began)."""
    save.summary.add(new)
    if save.summary.is_absence(save.clock.pace):
        save.ledger, new = Summary(), save.summary
    save.ledger.add(new)
