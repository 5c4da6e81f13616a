"""A page of the guide."""

from collections.abc import Iterable

from discord import Colour, Embed

from bot.routes.places import Help
from bot.screens.help.guide import TOPICS
from bot.screens.help.subject import Subject
from bot.screens.kit import frame
from bot.screens.kit.screen import Menu, Option, Row, Screen
from bot.screens.problems.trouble import EMBEDS_OFF

_PAGE_LENGTH = 1500


def help_page(subject: Subject, key: str, page: int) -> Screen:
    topic = TOPICS[key]
    texts = _pages(topic.paragraphs(subject))
    page, pages = frame.paged(page, len(texts), 1)
    embed = Embed(title=topic.name, description=texts[page], colour=Colour.dark_gold())
    if pages > 1:
        embed.set_footer(text=f"Page {page + 1} of {pages}")
    others = [
        Option(other.name, Help(to), other.about) for to, other in TOPICS.items() if to != key
    ]
    pager = frame.pager(page, pages, lambda to: Help(key, to))
    rows: list[Row] = [Menu("Read about…", others), [*pager, frame.HOME]]
    return Screen([embed], rows, content=EMBEDS_OFF)


def _pages(paragraphs: Iterable[str]) -> list[str]:
    """As many whole paragraphs on each as can be read on a phone."""
    pages: list[str] = []
    for paragraph in paragraphs:
        if pages and len(pages[-1]) + len(paragraph) < _PAGE_LENGTH:
            pages[-1] += f"\n\n{paragraph}"
        else:
            pages.append(paragraph)
    return pages
