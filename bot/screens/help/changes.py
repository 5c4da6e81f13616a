"""The guide's page for a player whose line began under the first release."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject
from bot.screens.kit import words


def paragraphs(of: Subject) -> Iterator[str]:
    yield "Your line goes on as it was. The panel brings each of these up when it matters."
    yield words.lines(
        "**A breach no longer sets the Maw back,** and a third ends the line. One already past "
        "its second ends at its next.",
        "**Hand on instead.** `/carryon` retires a long-serving digger, who leaves a legacy.",
        "**A line can end well.** Whoever is in the `/refuge` is saved, for a second score.",
    )
    yield words.lines(
        "**The Maw has moods,** each with a trial that slows it. `/omen` shows them "
        f"{of.content.rules.time.forecast_days} game days ahead, and your first is a chance.",
        "**Sealed rooms** hold `/relics`, even in strata that you have already dug.",
        "**Your `/calling` has a feat.** Every perk is new, so you have your choices back.",
        "**Requests are tales,** with several answers.",
    )
    yield (
        "**With your server:** a `/hold` to defend, a monthly season on `/top`, and a bell that "
        "calls for help."
    )
