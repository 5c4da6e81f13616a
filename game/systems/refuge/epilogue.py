from game.systems.digger.death import *  # noqa: F403
