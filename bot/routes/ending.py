from bot.routes.line import *  # noqa: F403
from bot.routes.player import *  # noqa: F403
