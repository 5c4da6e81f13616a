from game.state.profile import *  # noqa: F403
