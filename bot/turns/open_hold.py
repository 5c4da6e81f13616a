from bot.turns.holds import *  # noqa: F403
