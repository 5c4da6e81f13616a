"""One ranked list of all that a short screen could say. Invitations are cut to a budget."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from bot.screens.kit.screen import Button
from game.idle.moves import Verb

MOST_CHARACTERS, MOST_LINES = 600, 12
"""Of the panel: characters as a player sees them, title and all, and lines with the gaps.

The amounts of a return count as one line. What is never cut may take a panel past both limits.
"""

MOST_HEADLINES = 2
MOST_BUTTONS = 5
"""Of those that belong to lines: one row."""


class Rank(IntEnum):
    """Who gets the room first."""

    ALWAYS = auto()
    """Shown whatever the budget: the answer to a press, the forecast, the first step."""
    GRAVE = auto()
    """A return, a warning or a stake. It too is never cut."""
    NEXT = auto()
    """The steps after the first. From here down, a line is shown only if there is room."""
    PRESSING = auto()
    """Something is newly open, or waits on the player and will lapse."""
    NOTABLE = auto()
    ROUTINE = auto()


class Part(IntEnum):
    """Where a line stands. `ABSENCE` to `RETURNS` are one paragraph, and each other is its own."""

    NOTICE = auto()
    ABSENCE = auto()
    HEADLINE = auto()
    """What has happened since the last visit. Lesser ones stop at `MOST_HEADLINES`."""
    RETURNS = auto()
    ANSWER = auto()
    OUTLOOK = auto()
    TASKS = auto()


@dataclass(frozen=True, slots=True)
class Matter:
    """A line, and the buttons that are offered only beside it."""

    rank: Rank
    text: str = ""
    buttons: Sequence[Button] = ()
    part: Part = Part.TASKS
    is_choice: bool = False
    """It waits on the player's word. The best one has the panel's first button."""
    verb: Verb | None = None
    """The move that it is about, so that it can give way to a suggestion of the same."""


_UNSEEN = re.compile(r"\\(.)|[*_`\u2068\u2069\ufe0f]|<(t):\d+:(.)>|(\x02)\w+\x03")
_STAMPS = {"R": "in 14 hours", "f": "22 September 2027 15:55"}


def visible(text: str) -> int:
    """The characters that Discord shows. A timestamp counts as a long one, and an icon as one."""

    def shown(markup: re.Match[str]) -> str:
        escaped, is_stamp, style, is_icon = markup.groups()
        return _STAMPS.get(style, _STAMPS["f"]) if is_stamp else escaped or ("." if is_icon else "")

    return len(_UNSEEN.sub(shown, text))


def chosen(matters: Iterable[Matter], characters: int = MOST_CHARACTERS) -> list[Matter]:
    """All that is never cut and the best of the rest that fit, in the order given."""
    told = [matter for matter in matters if matter.text]
    kept: set[int] = set()
    paragraphs: set[Part] = set()
    lines, headlines = MOST_LINES + 1, MOST_HEADLINES  # No gap comes before the first paragraph.
    buttons = MOST_BUTTONS
    for index, matter in sorted(enumerate(told), key=lambda entry: entry[1].rank):
        paragraph, is_headline = _paragraph(matter), matter.part is Part.HEADLINE
        gap = paragraph not in paragraphs
        breaks = 0 if matter.part is Part.RETURNS else matter.text.count("\n")
        length, height = visible(matter.text) + 1 + gap, breaks + 1 + gap
        fits = length <= characters and height <= lines and is_headline <= max(0, headlines)
        if (fits and len(matter.buttons) <= buttons) or matter.rank <= Rank.GRAVE:
            kept.add(index)
            paragraphs.add(paragraph)
            characters -= length
            lines -= height
            headlines -= is_headline
            buttons = max(0, buttons - len(matter.buttons))
    return [matter for index, matter in enumerate(told) if index in kept]


def written(matters: Iterable[Matter]) -> list[str]:
    """As paragraphs. Headlines stand in order of rank, and other lines as they were given."""
    paragraphs: dict[Part, list[str]] = {}
    for matter in sorted(matters, key=lambda m: (m.part, m.part is Part.HEADLINE and m.rank)):
        if matter.text:
            paragraphs.setdefault(_paragraph(matter), []).append(matter.text)
    return ["\n".join(lines) for lines in paragraphs.values()]


def _paragraph(matter: Matter) -> Part:
    return Part.RETURNS if matter.part in (Part.ABSENCE, Part.HEADLINE) else matter.part
