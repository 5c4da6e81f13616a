from game.core import *  # noqa: F403
from game.core import Game

seconds_to, seconds_to_day = Game.seconds_to_dawn, Game.seconds_to_day
