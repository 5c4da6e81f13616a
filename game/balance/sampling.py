"""Real saves to draw, store and time: one devoted player's run, at three ages."""

from typing import NamedTuple

from game.balance.devoted import Devoted
from game.balance.playthrough import Playthrough
from game.content import Content, load_content
from game.core import Game
from game.state.codec import copy_profile, copy_run

DAYS = (8, 36, 72)


class Samples(NamedTuple):
    early: Game
    middle: Game
    late: Game


def samples(seed: int, content: Content | None = None) -> Samples:
    """Each has a living digger, just after a visit, and a fresh forecast."""
    play, games = Playthrough(Devoted(), seed, content or load_content()), []
    for day in DAYS:
        play.until(day)
        play.manager.renew_forecast()
        profile = copy_profile(play.game.profile)
        games.append(Game(copy_run(play.game.save), profile, play.game.content))
    return Samples(*games)
