from bot.routes import *  # noqa: F403
