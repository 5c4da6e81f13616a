"""The sample games that the benchmarks run on, by their stage of play."""

from dataclasses import replace
from enum import StrEnum, auto
from functools import cache

from balance.sampling import samples
from game.core import Game
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.manager import GameManager
from game.state.village import Machine
from game.systems.digger import records
from game.systems.mine import ritual
from game.units import HOUR, add_into
from tests.support.games import clone, first_game

SEEDS = range(5)
AWAY_SECONDS = 8 * HOUR
"""Every stored player was last seen this long ago, so that a visit begins with a catch-up."""
YEAR_SECONDS = 365 * 24 * HOUR
EARLIER_LINES = 6


class Age(StrEnum):
    EARLY = auto()
    MIDDLE = auto()
    LATE = auto()
    NEW = auto()
    FALLEN = auto()
    HEIR = auto()
    CHOOSING = auto()
    VETERAN = auto()


MIX = (Age.EARLY,) * 6 + (Age.MIDDLE,) * 3 + (Age.LATE,)


@cache
def games() -> dict[Age, list[Game]]:
    played = [samples(seed) for seed in SEEDS]
    found = {age: [getattr(run, age) for run in played] for age in dict.fromkeys(MIX)}
    living = {age: list(filter(_outlasts_the_absence, sample)) for age, sample in found.items()}
    return living | {
        Age.NEW: [first_game()],
        Age.FALLEN: [left_alone(played[0].middle, YEAR_SECONDS)],
        Age.HEIR: [_heir_of(run.late) for run in played[:2]],
        Age.CHOOSING: [_with_choices(game) for game in living[Age.LATE][:1]],
        Age.VETERAN: [_veteran(game) for game in living[Age.LATE][:1]],
    }


def left_alone(game: Game, seconds: int) -> Game:
    manager = GameManager(clone(game))
    manager.catch_up(seconds)
    return manager.game


def seconds_to_live(game: Game) -> int:
    return left_alone(game, YEAR_SECONDS).save.clock.seconds - game.save.clock.seconds


def _outlasts_the_absence(game: Game) -> bool:
    return not left_alone(game, AWAY_SECONDS + HOUR).run.is_dead


def _with_choices(game: Game) -> Game:
    """Return a copy in which a relic is yet to be chosen, and the refuge could be sealed."""
    game = clone(game)
    relics, refuge = game.save.relics, game.save.refuge
    relics.kept = dict([*relics.kept.items()][:-1])
    refuge.halls, refuge.souls = refuge.halls or 1, refuge.souls or 10
    refuge.first_day = refuge.first_day or game.run.days_survived
    return game


def _veteran(game: Game) -> Game:
    """Return a copy with every ending seen, a sealed room to open and a ritual to hold."""
    game = clone(game)
    profile, relics, score = game.profile, game.save.relics, records.score_of(game)
    profile.codex.endings = [*game.content.endings]
    profile.top_runs += [replace(score, run_uuid=str(line)) for line in range(EARLIER_LINES)]
    last_room, _ = relics.offers.popitem()
    relics.kept.pop(last_room, None)
    game.save.machines |= {need.of: Machine() for need in game.rules.ritual.needs}
    add_into(game.save.inventory, ritual.price(game))
    return game


def _heir_of(game: Game) -> Game:
    manager = GameManager(left_alone(game, YEAR_SECONDS))
    manager.act(continue_as_relative)
    return manager.game
