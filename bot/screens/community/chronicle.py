"""A server's daily post."""

from collections.abc import Sequence
from dataclasses import dataclass

from discord import Colour, Embed

from bot.screens.community import boards
from bot.screens.kit import words
from bot.screens.kit.screen import Screen
from db.boards import Board, BoardRow
from db.deeds import Deed, DeedKind
from game.content import Content

_LONGEST_FIELD = 1024
NAMED = 10
"""How many deaths, and how many milestones, a post tells one by one."""


@dataclass(slots=True)
class Chronicle:
    """One server's news since its last post."""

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


def chronicle_post(content: Content, news: Chronicle) -> Screen:
    records = [
        f"{boards.TITLES[board]}: {boards.who(row.digger, row.player_name)}, "
        f"**{boards.score(board, row)}**."
        for board, row in news.records.items()
    ]
    top = [boards.standing(Board.DAYS, row) for row in news.top]
    sections = {
        "The fallen": _fitted([_told(content, deed) for deed in news.fallen], news.fallen_in_all),
        "Records": _fitted(records, len(records)),
        "Milestones": _fitted(
            [_told(content, deed) for deed in news.milestones], news.milestones_in_all
        ),
        "The longest lines": _fitted(top, len(top)),
    }
    embed = _page(None)
    for heading, text in sections.items():
        if text:
            embed.add_field(name=heading, value=text, inline=False)
    return Screen([embed])


def first_post() -> Screen:
    """Sent when a channel is chosen, to find out whether the bot may post there."""
    return Screen([_page("It will be kept here: one post a day, when there is news.")])


def _page(text: str | None) -> Embed:
    embed = Embed(title="The chronicle", description=text, colour=Colour.dark_gold())
    return embed.set_footer(text="/dig starts a run · /top has every board")


def _told(content: Content, deed: Deed) -> str:
    who, day = boards.who(deed.digger, deed.player_name), f"on day {deed.day:,}"
    match deed.kind:
        case DeedKind.FELL:
            rank = words.ordinal(deed.generation)
            return f"{who}, {rank} of the line: {words.fate(deed.detail)} {day}."
        case DeedKind.SOULS:
            return f"{who} counted {deed.detail} souls {day}."
        case DeedKind.STRATUM:
            return f"{who} broke into {words.name(content, deed.detail)} {day}."
        case DeedKind.RITUAL:
            return f"{who} turned the Astrolabe {day}."
        case DeedKind.SEALED:
            return f"{who} sealed the door on {words.count(int(deed.detail), 'soul')} {day}."


def _fitted(lines: Sequence[str], in_all: int) -> str:
    """As many whole lines as a field holds, and a count of the rest."""
    rest = in_all - len(lines)
    text = words.lines(*lines, f"And {rest:,} more." if rest else "")
    return text if len(text) <= _LONGEST_FIELD else _fitted(lines[:-1], in_all)
