from db.chronicles import *  # noqa: F403
