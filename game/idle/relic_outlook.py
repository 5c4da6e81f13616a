from game.idle.foresight import *  # noqa: F403
