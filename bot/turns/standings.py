from bot.turns.board_scores import *  # noqa: F403
