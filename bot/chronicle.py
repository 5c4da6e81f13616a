"""One server's news since its last chronicle."""

from dataclasses import dataclass

from db.boards import Board, BoardRow
from db.deeds import Deed

NAMED = 10
"""How many deaths, and how many milestones, a post tells one by one."""


@dataclass(slots=True)
class Chronicle:
    fallen: list[Deed]
    fallen_in_all: int
    milestones: list[Deed]
    milestones_in_all: int
    records: dict[Board, BoardRow]
    """The first place of each board, where it was set since the last chronicle."""
    top: list[BoardRow]
    """The first five by days."""

    @property
    def has_news(self) -> bool:
        return bool(self.fallen or self.milestones or self.records)
