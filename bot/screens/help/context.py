"""The data from which the text of every /help topic is written."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.screens.kit import need_words, time_words, words
from game.content import Content
from game.content.line import Requirement


@dataclass(frozen=True, slots=True)
class HelpContext:
    content: Content
    pace: int  # Game seconds per real second.
    commands: Mapping[str, str]  # Each slash command's description, by its name.

    def span(self, game_seconds: int) -> str:
        """Return a length of game time as text, in real time: `6 h`."""
        return time_words.real_span(game_seconds, self.pace)

    def needs_text(self, needs: list[Requirement]) -> str:
        """Return a sentence that says how to unlock something, or "" if it has no requirements."""
        tasks = words.series(need_words.requirement(self.content, need) for need in needs)
        return f"First, {tasks}." if tasks else ""
