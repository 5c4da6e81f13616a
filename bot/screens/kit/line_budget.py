"""Chooses which lines fit on the panel (the /status screen), so that it stays short on a phone.

Every feature offers `PanelLine`s. The most important are always shown, even past the limits, and
the others only while there is room.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from bot.screens.kit.screen import Button

MAX_CHARACTERS = 600  # As a player sees them, including the title.
MAX_LINES = 12  # Including blank ones. The totals of the away summary count as one.
MAX_HEADLINES = 2  # A headline is one event from the time that the player was away.
MAX_BUTTONS = 5  # The buttons that belong to lines share one row.


class Priority(IntEnum):
    """The order in which lines get space. The first two are never cut."""

    ALWAYS = auto()  # The result of a press, the forecast, the first thing to do.
    ESSENTIAL = auto()  # What happened while the player was away, or a warning.
    NEXT_STEP = auto()  # The things to do after the first.
    PRESSING = auto()  # Something is newly unlocked, or will expire unless the player acts.
    NOTABLE = auto()  # Worth knowing, but not urgent.
    ROUTINE = auto()  # Background, such as the weather.


class Section(IntEnum):
    """Where a line goes, from top to bottom. Each section is a paragraph, except as noted."""

    NEWS = auto()  # From the bot itself, such as an outage.
    AWAY_HEADING = auto()  # This and the next two share a paragraph, the away summary.
    HEADLINE = auto()
    AWAY_TOTALS = auto()
    RESULT = auto()  # The result of the action that led to this screen.
    STATUS = auto()  # The forecast and the timers.
    TASKS = auto()  # Things to do.


@dataclass(frozen=True, slots=True)
class PanelLine:
    priority: Priority
    text: str = ""
    buttons: Sequence[Button] = ()  # Shown only if the line is.
    section: Section = Section.TASKS
    is_choice: bool = False  # It asks for a decision. The most urgent such line is never cut.


# An escaped character, an invisible one, a Discord timestamp, or an icon's placeholder.
_MARKUP = re.compile(r"\\(.)|[*_`\u2068\u2069\ufe0f]|<(t):\d+:(.)>|(\x02)\w+\x03")
_SAMPLE_TIMESTAMPS = {"R": "in 14 hours", "f": "22 September 2027 15:55"}  # By Discord's style.


def visible_length(text: str) -> int:
    """Count the characters that Discord shows, taking a long sample for each timestamp."""

    def as_shown(markup: re.Match[str]) -> str:
        escaped, is_timestamp, style, is_icon = markup.groups()
        if is_timestamp:
            return _SAMPLE_TIMESTAMPS.get(style, _SAMPLE_TIMESTAMPS["f"])
        return escaped or ("." if is_icon else "")  # An icon is one character wide.

    return len(_MARKUP.sub(as_shown, text))


def select(lines: Iterable[PanelLine], max_characters: int = MAX_CHARACTERS) -> list[PanelLine]:
    """Keep the lines that are never cut, and others by priority if they fit, in the same order."""
    candidates = [line for line in lines if line.text]
    kept: set[int] = set()
    started: set[Section] = set()  # The paragraphs that have a line so far.
    characters_left, headlines_left, buttons_left = max_characters, MAX_HEADLINES, MAX_BUTTONS
    height_left = MAX_LINES + 1  # No blank line comes before the first paragraph.
    for index, line in sorted(enumerate(candidates), key=lambda entry: entry[1].priority):
        paragraph, is_headline = _paragraph_of(line), line.section is Section.HEADLINE
        blank_lines = 0 if paragraph in started else 1
        breaks = 0 if line.section is Section.AWAY_TOTALS else line.text.count("\n")
        length, height = visible_length(line.text) + 1 + blank_lines, breaks + 1 + blank_lines
        has_room = length <= characters_left and height <= height_left
        is_in_quota = len(line.buttons) <= buttons_left and (headlines_left > 0 or not is_headline)
        if (has_room and is_in_quota) or line.priority <= Priority.ESSENTIAL:
            kept.add(index)
            started.add(paragraph)
            characters_left -= length
            height_left -= height
            headlines_left -= is_headline
            buttons_left = max(0, buttons_left - len(line.buttons))
    return [line for index, line in enumerate(candidates) if index in kept]


def paragraphs(lines: Iterable[PanelLine]) -> list[str]:
    """Join lines into paragraphs by section. Within one, only headlines are sorted by priority."""
    texts: dict[Section, list[str]] = {}
    for line in sorted(lines, key=_position):
        if line.text:
            texts.setdefault(_paragraph_of(line), []).append(line.text)
    return ["\n".join(paragraph) for paragraph in texts.values()]


def _position(line: PanelLine) -> tuple[Section, int]:
    return line.section, line.priority if line.section is Section.HEADLINE else 0


def _paragraph_of(line: PanelLine) -> Section:
    is_away_summary = line.section in (Section.AWAY_HEADING, Section.HEADLINE)
    return Section.AWAY_TOTALS if is_away_summary else line.section
