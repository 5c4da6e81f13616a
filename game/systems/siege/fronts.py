from game.systems.siege.maw import *  # noqa: F403
