"""The guide's first page, its list of commands, and what is stored."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject
from bot.screens.kit import words
from bot.screens.player.data import PRIVACY
from game.units import DAY


def start(of: Subject) -> Iterator[str]:
    shifts = of.content.rules.shifts
    yield (
        "**The Maw is coming for the village, and it cannot be killed.** Dig, raise walls and keep "
        "everyone fed. When your digger falls an heir carries on, but every line ends. Your scores "
        "are the days that it held, and the souls that it saved."
    )
    yield (
        f"**The world runs on while you are away.** A game day takes {of.span(DAY)}. The dig "
        "queue, the machines and the Maw all keep working. Your digger also saves up to "
        f"{shifts.most} shifts of hand work, one every {of.span(shifts.regain_seconds)}."
    )
    yield (
        "**`/dig` begins, and `/status` is home.** It tells what happened, how long you have, and "
        "one thing to do to last and one to grow. A couple of visits a day is enough, and `/pause` "
        "stops your clock for as long as you like."
    )
    yield (
        "**The rest comes a piece at a time,** and the panel says when: omens, tales, your "
        "calling's feat, relics, handing on, and at last the refuge. Each has a topic below."
    )


def commands(of: Subject) -> Iterator[str]:
    yield words.lines(*(f"`/{name}` {about}" for name, about in sorted(of.commands.items())))


def privacy(_: Subject) -> Iterator[str]:
    yield PRIVACY
    yield "`/settings` chooses your DMs, and who sees your replies and your name."
