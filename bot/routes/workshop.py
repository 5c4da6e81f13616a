from bot.routes.work import *  # noqa: F403
