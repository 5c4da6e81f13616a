from bot.routes.encounters import *  # noqa: F403
