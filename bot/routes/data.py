from bot.routes.player import *  # noqa: F403
