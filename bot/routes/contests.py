from bot.routes.community import *  # noqa: F403
