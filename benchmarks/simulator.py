"""Times the game's rules alone, in this process: catch-up, forecast and a whole action."""

import statistics
import time
from collections.abc import Callable
from functools import partial

from benchmarks import report, saves
from benchmarks.saves import Age
from bot.turns.seeds import new_seeds
from game.core import Game
from game.idle.forecast import look_ahead
from game.idle.simulator import OfflineSimulator
from game.lifecycle.loading import load_profile, load_run
from game.lifecycle.manager import GameManager
from game.state.codec import PROFILE, SAVE
from game.units import HOUR
from tests.support.games import clone

REPEATS = 15
ABSENCES = {"a minute": 60, "12 hours": 12 * HOUR, "a year": saves.YEAR_SECONDS}
WHOLE_ACTION_MS = {Age.EARLY: 0.9, Age.LATE: 7.0}
SPARE_SEEDS = new_seeds(0, pace=1)


async def measure() -> list[report.Target]:
    rows, targets = [], []
    for age in Age.EARLY, Age.MIDDLE, Age.LATE:
        size = statistics.mean(len(SAVE.dump(game.save)) for game in saves.games()[age]) / 1000
        forecast = _ms(age, lambda game: partial(look_ahead, game))
        for name, seconds in ABSENCES.items():
            catch_up = _ms(age, partial(_catch_up, seconds=seconds))
            whole = _ms(age, partial(_whole_action, seconds=seconds))
            rows.append((age, size, name, catch_up, forecast, whole))
            if seconds == 12 * HOUR and (max_ms := WHOLE_ACTION_MS.get(age)):
                work, result = f"A whole action on the {age} save, after {name}", f"{whole:.2f} ms"
                targets.append(report.Target(work, f"< {max_ms} ms", result, whole < max_ms))
    report.table(
        "The simulator, in ms (a whole action is load, catch-up, forecast and dump)",
        ("Save", "KB", "Absence", "Catch-up", "Forecast", "Whole action"),
        rows,
    )
    return [*targets, _a_year_against_the_death()]


def _a_year_against_the_death() -> report.Target:
    """Check that time after a death costs nothing. Steps are compared, as times are noisy."""
    steps, ms = [], []
    for absence in (lambda _: saves.YEAR_SECONDS), saves.seconds_to_live:
        simulators = [OfflineSimulator(clone(game)) for game in saves.games()[Age.LATE]]
        for simulator, game in zip(simulators, saves.games()[Age.LATE], strict=True):
            simulator.simulate(absence(game))
        steps.append(sum(simulator.steps for simulator in simulators))
        ms.append(_ms(Age.LATE, lambda game, away=absence: _whole_action(game, away(game))))
    return report.Target(
        "A year's absence",
        "no dearer than one that ends at the death",
        f"{steps[0]} steps and {ms[0]:.2f} ms, against {steps[1]} and {ms[1]:.2f}",
        steps[0] <= steps[1],
    )


def _catch_up(game: Game, seconds: int) -> Callable[[], object]:
    return partial(OfflineSimulator(clone(game)).simulate, seconds)


def _whole_action(game: Game, seconds: int) -> Callable[[], object]:
    run, profile, content = SAVE.dump(game.save), PROFILE.dump(game.profile), game.content

    def action() -> object:
        save, _ = load_run(run, content, lambda: SPARE_SEEDS)
        manager = GameManager(Game(save, load_profile(profile, content)[0], content))
        manager.catch_up(seconds)
        manager.renew_forecast()
        return SAVE.dump(save), PROFILE.dump(manager.game.profile)

    return action


def _ms(age: Age, prepare: Callable[[Game], Callable[[], object]]) -> float:
    """Return the mean over the samples of each one's median time. `prepare` is not timed."""

    def once(game: Game) -> float:
        work, start = prepare(game), time.perf_counter()
        work()
        return 1000 * (time.perf_counter() - start)

    return statistics.mean(
        statistics.median(once(game) for _ in range(REPEATS)) for game in saves.games()[age]
    )
