from bot.routes.line import *  # noqa: F403
