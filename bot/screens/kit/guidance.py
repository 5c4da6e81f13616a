from bot.screens.kit.advice import *  # noqa: F403
