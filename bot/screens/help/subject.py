"""What every topic of the guide is written from."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.screens.kit import need_words, time_words, words
from game.content import Content
from game.content.line import Requirement


@dataclass(frozen=True, slots=True)
class Subject:
    content: Content
    pace: int
    commands: Mapping[str, str]
    """The description of each, by name."""

    def span(self, game_seconds: int) -> str:
        return time_words.real_span(game_seconds, self.pace)

    def needs(self, needs: list[Requirement]) -> str:
        tasks = words.series(need_words.requirement(self.content, need) for need in needs)
        return f"First, {tasks}." if tasks else ""
