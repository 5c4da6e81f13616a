"""The guide's page on the bell."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject


def paragraphs(of: Subject) -> Iterator[str]:
    rules = of.content.bell
    lead, rest, hold = map(of.span, (rules.lead_seconds, rules.rest_seconds, rules.hold_seconds))
    yield (
        f"`/settings bell:true` lets your village ring a **bell** when the end is {lead} off. It "
        "rings in the chronicle's channel of the server where you last played, pings nobody, and "
        f"then rests for {rest}."
    )
    yield (
        f"Up to {rules.answers} other members can **answer**, each for one shift. An answer holds "
        f"your clock for {hold}, at once: nothing is eaten, dug or regained, and you can still "
        "act. It buys time to come back, and no days. Answering earns looks."
    )
    yield "If your replies are private, or the server hides you, its post leaves out your name."
