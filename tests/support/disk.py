from tests.support.storage import *  # noqa: F403
