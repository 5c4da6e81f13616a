"""The topics of /help, and the screen that shows one page of a topic."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from discord import Colour, Embed

from bot.routes.navigation import Help
from bot.screens.help import basics, line, maw, server, work
from bot.screens.help.context import HelpContext
from bot.screens.kit import frame
from bot.screens.kit.screen import Menu, Option, Row, Screen
from bot.screens.problems.bot_errors import EMBEDS_OFF

_MAX_PAGE_CHARACTERS = 1500  # About what is comfortable to read on a phone.


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    description: str  # The line under its name in the menu.
    paragraphs: Callable[[HelpContext], Iterator[str]]


TOPICS = {
    "start": Topic("How to play", "The goal, the clock and the panel", basics.how_to_play),
    "commands": Topic("Commands", "All of them", basics.commands),
    "digging": Topic("Digging", "Strata, picks and weather", work.digging),
    "materials": Topic("Materials", "Where each is found, and what it is for", work.materials),
    "crafts": Topic("Crafts", "Every recipe, and what opens it", work.crafts),
    "buildings": Topic("Buildings", "Every building and machine", work.buildings),
    "maw": Topic("The Maw and walls", "What it does, and what holds it", maw.maw_and_walls),
    "omens": Topic("Omens", "The Maw's moods, and their answers", maw.omens),
    "relics": Topic("Relics", "The sealed rooms, and what each relic does", maw.relics),
    "village": Topic("The village", "Growth, and the elder's goals", work.village),
    "tales": Topic("Tales", "Who comes to you, and with what", work.tales),
    "callings": Topic("Callings and skills", "Feats, levels, perks and landmarks", line.callings),
    "line": Topic("Death and heirs", "Handing on, legacies and breaches", line.death_and_heirs),
    "refuge": Topic("The refuge", "How a line ends, and who is saved", line.refuge),
    "bell": Topic("The bell", "Buying each other time", server.bell),
    "looks": Topic("Looks", "What each deed earns", line.looks),
    "challenges": Topic("Challenges", "Harder runs, and Harrow codes", line.challenges),
    "gambles": Topic("Hollow and ritual", "Black Hollow and the Astrolabe", maw.gambles),
    "hold": Topic("The Hold", "Sieges that a server meets together", server.hold),
    "seasons": Topic(
        "Seasons and races", "The boards, the winner and the chronicle", server.seasons
    ),
    "new": Topic("What is new", "For a line begun before omens", basics.what_is_new),
    "privacy": Topic("Privacy", "What is stored", basics.privacy),
}


def help_page(context: HelpContext, topic_key: str, page: int) -> Screen:
    topic = TOPICS[topic_key]
    texts = _split_into_pages(topic.paragraphs(context))
    page, page_count = frame.clamp_page(page, len(texts), page_size=1)
    embed = Embed(title=topic.name, description=texts[page], colour=Colour.dark_gold())
    if page_count > 1:
        embed.set_footer(text=f"Page {page + 1} of {page_count}")
    other_topics = [
        Option(other.name, Help(key), other.description)
        for key, other in TOPICS.items()
        if key != topic_key
    ]
    pager = frame.page_buttons(page, page_count, lambda number: Help(topic_key, number))
    rows: list[Row] = [Menu("Read about…", other_topics), [*pager, frame.HOME]]
    return Screen([embed], rows, content=EMBEDS_OFF)


def _split_into_pages(paragraphs: Iterable[str]) -> list[str]:
    """Pack whole paragraphs into pages, in order. A paragraph over the limit is not split."""
    pages: list[str] = []
    for paragraph in paragraphs:
        if pages and len(pages[-1]) + len(paragraph) < _MAX_PAGE_CHARACTERS:
            pages[-1] += f"\n\n{paragraph}"
        else:
            pages.append(paragraph)
    return pages
