"""The guide's pages on relics. They give away nothing of the story."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject
from bot.screens.kit import need_words, relic_words, words
from game.systems.mine import rooms


def paragraphs(of: Subject) -> Iterator[str]:
    content = of.content
    depths = words.series(str(rooms.depth(content, key)) for key in content.rooms)
    first_day = next(iter(content.rooms.values())).first_day
    yield (
        f"**There are sealed rooms** at {depths} m, which open in turn, from day {first_day}. Each "
        "holds a page of the Maw's story and three relics. The line keeps one, for good, and heirs "
        "keep it too. `/relics` shows what each would do to the forecast, and the choice waits for "
        "as long as you like."
    )
    yield (
        "**Some are far better together.** One makes what another spends, or hardens what another "
        "builds. A dawn that cannot pay a relic gets nothing from it. A lot is a measure that "
        "grows with the day, and wall that comes at dawn takes no room."
    )
    yield (
        "**Deeds add relics** to those that your rooms may hold, and a room favours those that you "
        "have not met. A line that seals its refuge leaves one relic in the next line's first "
        "room, to be kept in place of the three there."
    )
    for key, relic in content.relics.items():
        deed = f"To add it, {need_words.requirement(content, relic.deed)}." if relic.deed else ""
        yield words.lines(
            words.sentences(relic_words.heading(content, key), f"*{relic.blurb}*"),
            relic_words.in_general(content, key, of.pace),
            deed,
        )
