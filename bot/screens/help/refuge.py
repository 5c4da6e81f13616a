"""The guide's page on the refuge and the end of a line."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject
from bot.screens.kit import words
from game.systems.refuge import halls


def paragraphs(of: Subject) -> Iterator[str]:
    rules = of.content.rules.refuge
    yield (
        "The bite grows for ever, so every line ends. **Whoever is in the refuge then is saved**, "
        "however it ends, a new run included. That is the second score, with a board of its own."
    )
    yield (
        f"**Room.** From {halls.first_depth(of.content)} m down, `/refuge` cuts halls for "
        f"{rules.hall_souls} souls each, up to {rules.halls_at_once} in an order. They take dawns, "
        "and plain blocks that the wall wants too. Each takes "
        f"{words.percent(rules.dearer)} more blocks than the last, and by the deepest stratum "
        f"blocks and time are down to {words.percent(rules.price_shares[-1])}."
    )
    yield (
        f"**Going down.** On your order, up to {words.percent(rules.daily_share)} of the village's "
        "peak go down at each dawn. They need no rations, do no work and never come back. **Once "
        "the first goes down, no child is born.** Begin early and there are few to save; begin "
        "late and there is no time. The panel's advice is safe, and late."
    )
    yield (
        f"**The door.** A breach kills {words.percent(rules.breach_toll)} of those below an open "
        "door. Sealing it saves all inside and ends the line. Seal it yourself, or leave an order "
        "to seal it as the gate falls."
    )
    yield (
        "**Afterwards.** A sealed line passes on one relic. One that has read every page has a "
        "last choice. `/codex` keeps all that your lines have found, and counts what is left."
    )
