"""The guide's pages on what goes from one run to the next: looks and challenges."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject
from bot.screens.kit import effect_words, need_words, words
from game.content.line import Slot


def looks(of: Subject) -> Iterator[str]:
    yield (
        "Deeds earn looks for every run to come. Put them on in `/profile`, under Wardrobe. "
        "What is worn at dawn counts for the whole day."
    )
    for slot in Slot:
        lines = [
            words.dotted(
                f"**{words.capital(look.name)}:** {need_words.requirement(of.content, look.deed)}",
                effect_words.lasting(of.content, look.effects),
            )
            for look in of.content.looks.values()
            if look.slot is slot and look.deed
        ]
        if lines:
            yield words.lines(f"__{words.capital(slot)}__", *lines)


def challenges(of: Subject) -> Iterator[str]:
    yield "`/newrun` takes any of them together, and ends the present line. `/top` ranks each."
    for challenge in of.content.challenges.values():
        effects = effect_words.lasting(of.content, challenge.effects)
        yield words.sentences(
            f"**{challenge.name}.** {challenge.blurb}", f"({effects})" if effects else ""
        )
    yield (
        "**A Harrow** is a code for a terrain and its challenges. Yours is in `/profile`. A friend "
        "who gives it to `/newrun` races the same world."
    )
