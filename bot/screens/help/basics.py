"""The paragraphs of the /help topics on how to play, the commands, what is new, and privacy."""

from collections.abc import Iterator

from bot.screens.help.context import HelpContext
from bot.screens.kit import words
from bot.screens.player.data import PRIVACY
from game.units import DAY


def how_to_play(context: HelpContext) -> Iterator[str]:
    shifts = context.content.rules.shifts
    yield (
        "**The Maw is coming for the village, and it cannot be killed.** Dig, raise walls and keep "
        "everyone fed. When your digger falls an heir carries on, but every line ends. Your scores "
        "are the days that it held, and the souls that it saved."
    )
    yield (
        f"**The world runs on while you are away.** A game day takes {context.span(DAY)}. The dig "
        "queue, the machines and the Maw all keep working. Your digger also saves up to "
        f"{shifts.max_saved} shifts of hand work, one every {context.span(shifts.regain_seconds)}."
    )
    yield (
        "**`/dig` begins, and `/status` is home.** It tells what happened and how long you have. "
        "A couple of visits a day is enough, and `/pause` stops your clock for as long as you like."
    )
    yield (
        "**Work does the chores.** One press, or `/work`, builds, crafts, gathers, digs and raises "
        "wall. It leaves every choice to you, and the single commands can do better. With the end "
        f"under {context.span(context.content.rules.work.brace_offered_seconds)} off, **Brace** "
        "puts everything into lasting, at the cost of growth."
    )
    yield (
        "**The rest comes a piece at a time,** and the panel says when: omens, tales, your "
        "calling's feat, relics, handing on, and at last the refuge. Each has a topic below."
    )


def commands(context: HelpContext) -> Iterator[str]:
    yield words.lines(*(f"`/{name}` {text}" for name, text in sorted(context.commands.items())))


def what_is_new(context: HelpContext) -> Iterator[str]:
    """Yield what has changed, for a player whose run began under the first release."""
    yield "Your line goes on as it was. The panel brings each of these up when it matters."
    # Below, "One" is a line (a run) past its second breach, and "a chance" is a helpful omen.
    yield words.lines(
        "**A breach no longer sets the Maw back,** and a third ends the line. One already past "
        "its second ends at its next.",
        "**Hand on instead.** `/carryon` retires a long-serving digger, who leaves a legacy.",
        "**A line can end well.** Whoever is in the `/refuge` is saved, for a second score.",
    )
    yield words.lines(
        "**The Maw has moods,** and you answer each for time or for souls. `/omen` shows them "
        f"{context.content.rules.time.near_days} game days ahead, and your first is a chance.",
        "**Sealed rooms** hold `/relics`, even in strata that you have already dug.",
        "**Your `/calling` has a feat.** Every perk is new, so you have your choices back.",
        "**Requests are tales,** with several answers.",
    )
    yield (
        "**With your server:** a `/hold` to defend, a monthly season on `/top`, and a bell that "
        "calls for help."
    )


def privacy(_: HelpContext) -> Iterator[str]:
    yield PRIVACY
    yield "`/settings` chooses your DMs, and who sees your replies and your name."
