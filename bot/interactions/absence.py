"""Where the bot is not a member, a line over the reply says what that costs and how to add it."""

from collections import OrderedDict
from typing import Any

from bot.clock import DAY_MS, Millis
from bot.interactions import place
from bot.interactions.registration import invite_link
from bot.interactions.reply import Interaction
from bot.screens.problems import trouble

_ALWAYS_ON = "help", "settings", "server", "top"
"""The commands whose answer the bot's absence bears on. Others carry the line once in a while."""
QUIET_FOR = 7 * DAY_MS


class Absence:
    def __init__(self) -> None:
        self._told_at: OrderedDict[int, Millis] = OrderedDict()
        """By player alone, so that not even memory holds the places."""

    def note(self, interaction: Interaction, now: Millis) -> str:
        data: Any = interaction.data
        if not (place.is_server(interaction) and place.lacks_bot(interaction) and "name" in data):
            return ""
        told_at, user_id = self._told_at, interaction.user.id
        while told_at and next(iter(told_at.values())) <= now - QUIET_FOR:
            told_at.popitem(last=False)
        if user_id in told_at and data["name"] not in _ALWAYS_ON:
            return ""
        told_at.setdefault(user_id, now)
        has_boards = place.our_server(interaction) is not None
        return trouble.no_bot_here(invite_link(interaction.client), has_boards=has_boards)
