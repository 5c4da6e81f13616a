from db.holds import *  # noqa: F403
