from game.state.siege import *  # noqa: F403
