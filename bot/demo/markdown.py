"""Parses Discord's markdown into lines of styled spans, for the demo's terminal and web page."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from rich.text import Text

LINE_KINDS = {  # By the prefix that starts such a line.
    "-# ": "small",
    "# ": "title",
    "## ": "heading",
    "### ": "subheading",
    "> ": "quote",
    "- ": "item",
}
STYLE_BY_MARKUP = {"**": "bold", "__": "underline", "*": "italic", "_": "italic", "~~": "strike"}
TAG = re.compile(
    r"<(?:t:(?P<unix>-?\d{1,10})(?::(?P<format>\w))?"
    r"|(?P<sign>[@#])[!&]?(?P<id>\d{1,20})"
    r"|a?:(?P<emoji>\w+):\d+"
    r"|(?P<command>/[\w -]+):\d+)>"
)
LINE_START = re.compile(f"\n({'|'.join(map(re.escape, LINE_KINDS))})?")
TIME_FORMATS = {"t": "%H:%M", "T": "%H:%M:%S", "d": "%Y-%m-%d", "D": "%d %B %Y"}
SECONDS_PER_UNIT = (("day", 86_400), ("hour", 3_600), ("minute", 60))
TERMINAL_STYLES = {style: style for style in STYLE_BY_MARKUP.values()} | {
    "code": "cyan",
    "small": "dim",
    "quote": "italic",
    **dict.fromkeys(("title", "heading", "subheading"), "bold"),
}


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    styles: tuple[str, ...] = ()
    emoji: str | None = None  # The name of a custom emoji. Such a span has no text.


@dataclass(frozen=True, slots=True)
class Line:
    kind: str  # A value of `LINE_KINDS`, "plain" or "code".
    spans: list[Span]


def read(markdown: str, now: datetime, names: Mapping[int, str]) -> Iterator[Line]:
    """Parse markdown. `names` maps the id of each user, role and channel to its name."""
    for index, part in enumerate(re.split(r"\n?```(?:\w*\n)?", markdown)):
        if index % 2:  # Every second part is inside a code fence.
            yield from (Line("code", [Span(line)]) for line in part.splitlines())
        elif part:
            yield from _parse_lines(part, now, names)


def terminal_lines(
    markdown: str, now: datetime, names: Mapping[int, str] | None = None
) -> Iterator[Text]:
    """Parse and style for a terminal, dropping each custom emoji and the space after it."""
    for line in read(markdown, now, names or {}):
        text = Text("- " if line.kind == "item" else "", TERMINAL_STYLES.get(line.kind, ""))
        after_icon = False
        for span in line.spans:
            style = " ".join(filter(None, map(TERMINAL_STYLES.get, span.styles)))
            text.append(span.text.removeprefix(" ") if after_icon else span.text, style)
            after_icon = span.emoji is not None
        yield text


def _tag_rule(state: StateInline, silent: bool) -> bool:
    """Parse a timestamp, mention or emoji. As a parser rule, it skips escaped text and code."""
    tag = TAG.match(state.src, state.pos, state.posMax)
    if tag:
        if not silent:
            state.push("tag", "", 0).meta = tag.groupdict()
        state.pos = tag.end()
    return tag is not None


def _line_rule(state: StateInline, silent: bool) -> bool:
    """Parse a line break as an inline token, so that bold and other styles can span it."""
    if state.src.startswith("\\\n", state.pos):  # In Discord a backslash does not escape a break.
        state.pending += "" if silent else "\\"
        state.pos += 1
    start = LINE_START.match(state.src, state.pos, state.posMax)
    if start:
        if not silent:
            state.push("line", "", 0).info = LINE_KINDS.get(start[1], "plain")
        state.pos = start.end()
    return start is not None


# Discord keeps every line break and has its own line prefixes, so only inline rules apply.
INLINE = MarkdownIt("zero").enable(["backticks", "emphasis", "escape", "strikethrough"])
INLINE.inline.ruler.push("tag", _tag_rule)
INLINE.inline.ruler.before("escape", "line", _line_rule)


def _parse_lines(source: str, now: datetime, names: Mapping[int, str]) -> list[Line]:
    found: list[Line] = []
    styles: list[str] = []
    for token in INLINE.parseInline("\n" + source.removesuffix("\n"))[0].children or ():
        if token.type == "line":
            found.append(Line(token.info, []))
        elif token.nesting > 0:
            styles.append(STYLE_BY_MARKUP[token.markup])
        elif token.nesting < 0:
            styles.pop()
        elif token.type == "tag":
            found[-1].spans.append(_tag_span(token.meta, styles, now, names))
        elif token.content:
            code_style = ["code"] if token.type == "code_inline" else []
            found[-1].spans.append(Span(token.content, (*styles, *code_style)))
    return found


def _tag_span(
    tag: Mapping[str, str], styles: list[str], now: datetime, names: Mapping[int, str]
) -> Span:
    if tag["emoji"]:
        return Span("", emoji=tag["emoji"])
    if tag["unix"]:
        return Span(_timestamp_text(int(tag["unix"]), tag["format"], now), (*styles, "time"))
    name = tag["command"] or tag["sign"] + names.get(int(tag["id"]), "unknown")
    return Span(name, (*styles, "mention"))


def _timestamp_text(unix: int, style: str, now: datetime) -> str:
    moment = datetime.fromtimestamp(unix, UTC)
    if style != "R":  # "R" is Discord's relative format.
        return moment.strftime(TIME_FORMATS.get(style, "%d %B %Y %H:%M"))
    ahead = (moment - now).total_seconds()
    for unit, size in SECONDS_PER_UNIT:
        if abs(ahead) >= size:
            count = round(abs(ahead) / size)
            length = f"{count} {unit}{'' if count == 1 else 's'}"
            return f"in {length}" if ahead > 0 else f"{length} ago"
    return "in a moment" if ahead > 0 else "just now"
