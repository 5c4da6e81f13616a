"""The data that the text of every /help topic is built from."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.screens.kit import time_words, unlock_words, words
from game.content import Content
from game.content.progression import Requirement


@dataclass(frozen=True, slots=True)
class HelpContext:
    content: Content
    pace: int  # Game seconds per real second.
    commands: Mapping[str, str]  # Each slash command's description, by its name.

    def span(self, game_seconds: int) -> str:
        """Return the real time that `game_seconds` take, as text: `6 h`."""
        return time_words.span_at_pace(game_seconds, self.pace)

    def needs_text(self, needs: list[Requirement]) -> str:
        """Return a sentence that says how to unlock something, or "" if it has no requirements."""
        tasks = words.series(unlock_words.describe(self.content, need) for need in needs)
        return f"First, {tasks}." if tasks else ""
