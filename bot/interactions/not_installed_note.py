"""A line added to replies in a server that the bot is not a member of.

Commands can still be used there, but some features are missing. The line says which, and links to
the bot's invitation. Most commands show it to each player at most once a week.
"""

from collections import OrderedDict
from typing import Any

from bot.clock import DAY_MS, Millis
from bot.interactions import origin
from bot.interactions.registration import invite_link
from bot.interactions.reply import Interaction
from bot.screens.problems import bot_errors

_ALWAYS_SHOWN_BY = "help", "settings", "server", "top"  # The bot's absence affects these commands.
_REPEAT_AFTER = 7 * DAY_MS


class NotInstalledNote:
    def __init__(self) -> None:
        # By user id, oldest first. The server is left out, as nothing may be kept about it.
        self._shown_at: OrderedDict[int, Millis] = OrderedDict()

    def text_for(self, interaction: Interaction, now: Millis) -> str:
        """Return the line and record that it was shown, or return "" if it is not due."""
        data: Any = interaction.data
        is_command = "name" in data
        if not (is_command and origin.is_server(interaction) and origin.lacks_bot(interaction)):
            return ""
        shown_at, user_id = self._shown_at, interaction.user.id
        while shown_at and next(iter(shown_at.values())) <= now - _REPEAT_AFTER:
            shown_at.popitem(last=False)
        if user_id in shown_at and data["name"] not in _ALWAYS_SHOWN_BY:
            return ""
        shown_at.setdefault(user_id, now)
        has_boards = origin.installed_guild_id(interaction) is not None
        return bot_errors.not_installed_note(invite_link(interaction.client), has_boards=has_boards)
