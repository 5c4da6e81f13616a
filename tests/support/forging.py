from tests.support.world import *  # noqa: F403
