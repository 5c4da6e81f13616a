"""The guide's page on Black Hollow and the Astrolabe."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject
from bot.screens.kit import words
from game.units import WHOLE


def paragraphs(of: Subject) -> Iterator[str]:
    content, hollow, ritual = of.content, of.content.rules.hollow, of.content.rules.ritual
    yield words.sentences(
        f"**Black Hollow** (`/hollow`) is {hollow.chambers} chambers of loot and risk. Each costs "
        f"the village {of.span(hollow.chamber_seconds)} without you, whether you bank or bust. "
        "A bust drops all the loot, and a long trip can end at your own grave.",
        of.needs(hollow.needs),
    )
    yield words.lines(
        *(
            f"{door.name}: {door.loot / WHOLE:g}× loot, {words.percent(door.risk)} risk, and "
            f"{words.percent(door.risk_per_chamber)} more with each chamber."
            for door in content.doors.values()
        )
    )
    yield words.sentences(
        f"**The Astrolabe** (`/ritual`) sows the deep with exotics, for "
        f"{words.goods(content, ritual.cost)} and more each time. It kills "
        f"{words.percent(ritual.toll_share)} of the village at each of {ritual.toll_days} dawns, "
        "fewer with doses.",
        of.needs(ritual.needs),
    )
