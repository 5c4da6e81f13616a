from bot.sending.sender import *  # noqa: F403
