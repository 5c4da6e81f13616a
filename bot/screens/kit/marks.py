from bot.screens.kit.frame import *  # noqa: F403
