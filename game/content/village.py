from game.content.world import *  # noqa: F403
