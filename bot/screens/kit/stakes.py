from bot.screens.kit.forecast_words import *  # noqa: F403
