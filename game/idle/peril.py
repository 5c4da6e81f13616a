from game.idle.plight import *  # noqa: F403
