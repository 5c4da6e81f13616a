"""Realistic saves for tests and benchmarks: one scripted game, copied on three of its days."""

from typing import NamedTuple

from balance.devoted import Devoted
from balance.playthrough import Playthrough
from game.content import load_content
from game.core import Game
from game.idle.forecast import copy_of

DAYS = (8, 36, 72)  # the game days of the early, middle and late samples


class Samples(NamedTuple):
    early: Game
    middle: Game
    late: Game


def samples(seed: int) -> Samples:
    """Each copy is taken just after a visit, with a living character and a fresh forecast."""
    play, games = Playthrough(Devoted(), seed, load_content()), []
    for day in DAYS:
        play.until(day)
        play.manager.renew_forecast()
        games.append(copy_of(play.game))
    return Samples(*games)
