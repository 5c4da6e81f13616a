from game.content.story import *  # noqa: F403
