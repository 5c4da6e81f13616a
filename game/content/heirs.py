from game.content.line import *  # noqa: F403
