from game.systems.digger.heirs import *  # noqa: F403
