from game.systems.digger.records import *  # noqa: F403
