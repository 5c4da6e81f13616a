"""Discord's markdown and timestamps, as styled text for a terminal."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from markdown_it import MarkdownIt
from rich.text import Text

# Discord keeps every line break and has its own line prefixes, so only inline rules apply.
INLINE = MarkdownIt("zero").enable(["backticks", "emphasis", "escape", "strikethrough"])
INLINE_STYLES = {"strong": "bold", "em": "italic", "s": "strike"}
LINE_STYLES = {"-# ": "dim", "# ": "bold", "## ": "bold", "### ": "bold", "> ": "italic"}
TIMESTAMP = re.compile(r"(?<!\\)<t:(-?\d+)(?::(\w))?>")
MENTION = re.compile(r"(?<!\\)<([@#])\d+>")
ONLY_NAMES = {"@": "you", "#": "general"}
"""The demo has one player and one channel."""
TIME_FORMATS = {"t": "%H:%M", "T": "%H:%M:%S", "d": "%Y-%m-%d", "D": "%d %B %Y"}
UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))


def lines(markdown: str, now: datetime) -> Iterator[Text]:
    for index, part in enumerate(re.split(r"\n?```(?:\w*\n)?", markdown)):
        for line in part.splitlines():
            yield Text(line, "cyan") if index % 2 else _line(line, now)


def _line(line: str, now: datetime) -> Text:
    prefix = next((prefix for prefix in LINE_STYLES if line.startswith(prefix)), "")
    source = TIMESTAMP.sub(lambda stamp: _moment(stamp, now), line.removeprefix(prefix))
    source = MENTION.sub(lambda mention: mention[1] + ONLY_NAMES[mention[1]], source)
    text, styles = Text(style=LINE_STYLES.get(prefix, "")), []
    for token in INLINE.parseInline(source)[0].children or ():
        if token.nesting > 0:
            styles.append(INLINE_STYLES[token.tag])
        elif token.nesting < 0:
            styles.pop()
        else:
            text.append(token.content, "cyan" if token.tag == "code" else " ".join(styles))
    return text


def _moment(stamp: re.Match[str], now: datetime) -> str:
    moment = datetime.fromtimestamp(int(stamp[1]), UTC)
    if stamp[2] != "R":
        return moment.strftime(TIME_FORMATS.get(stamp[2], "%d %B %Y %H:%M"))
    ahead = (moment - now).total_seconds()
    for unit, size in UNITS:
        if abs(ahead) >= size:
            count = round(abs(ahead) / size)
            span = f"{count} {unit}{'' if count == 1 else 's'}"
            return f"in {span}" if ahead > 0 else f"{span} ago"
    return "in a moment" if ahead > 0 else "just now"
