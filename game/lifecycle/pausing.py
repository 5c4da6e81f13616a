from game.lifecycle.manager import *  # noqa: F403
