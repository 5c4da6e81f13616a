"""Lays out the admin's `/server` pages: first set-up, an overview, and a page for each `Section`.

`changes` are sentences that confirm what the admin just changed. Only the admin sees the pages.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from discord import ButtonStyle, Colour

from bot.routes.community import FinishSetUp, ServerPage
from bot.screens.kit import frame, words
from bot.screens.kit.screen import Button, Menu, Option, Row, Screen


@dataclass(frozen=True, slots=True)
class Section:
    name: str
    summary: str  # The current setting, short enough for a phone.
    about: str = ""  # What the setting is for. The overview leaves this out.
    rows: Sequence[Row] = ()
    details: Mapping[str, str] = field(default_factory=dict)  # Extra embed fields, by heading.


def set_up_page(steps: Sequence[Section], changes: Sequence[str]) -> Screen:
    return _page(
        "Set up Mawbound",
        [*changes, "Members can play already. Each step is optional, and can be changed later."],
        [
            (f"{number}. {step.name}", words.lines(words.bold(step.summary), step.about))
            for number, step in enumerate(steps, 1)
        ],
        [
            *(row for step in steps for row in step.rows),
            [Button("Done", FinishSetUp(), ButtonStyle.primary)],
        ],
    )


def overview(sections: Mapping[str, Section], changes: Sequence[str]) -> Screen:
    topics = [Option(section.name, ServerPage(key)) for key, section in sections.items()]
    return _page(
        "This server's settings",
        changes,
        [(section.name, section.summary) for section in sections.values()],
        [Menu("Open a topic…", topics)],
    )


def topic_page(section: Section, changes: Sequence[str]) -> Screen:
    return _page(
        section.name,
        [*changes, words.bold(section.summary), section.about],
        section.details.items(),
        [*section.rows, [Button("All settings", ServerPage())]],
    )


def _page(
    title: str, paragraphs: Sequence[str], fields: Iterable[tuple[str, str]], rows: Sequence[Row]
) -> Screen:
    embed = frame.new_embed(title, Colour.light_grey(), *paragraphs)
    for name, value in fields:
        embed.add_field(name=name, value=value, inline=False)
    return Screen([embed], [row for row in rows if row], private=True)
