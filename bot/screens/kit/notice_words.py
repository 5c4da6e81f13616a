"""The wording of each kind of notice (a DM from the bot), wherever a player meets it."""

from typing import NamedTuple

from bot.turns.notice_kinds import NoticeKind


class Wording(NamedTuple):
    name: str  # Its entry in /settings.
    description: str  # Shown under that entry.
    missed: str  # Ends the sentence "A DM could not reach you with ...".
    title: str  # The title of the DM. It is not shown for a death or a digest.
    in_journal: str  # Its line in /journal.


WORDING = {
    NoticeKind.WARNING: Wording(
        "Warning",
        "Before your digger falls, with a button that helps",
        "a warning",
        "{digger} is in danger",
        "Warning: {digger} was in danger of {danger} on day {day:,}.",
    ),
    NoticeKind.DEATH: Wording(
        "Death",
        "When your digger falls, with the run card",
        "word of a death",
        "{digger} has fallen",
        "Death: {digger}, {fate} on day {day:,}.",
    ),
    NoticeKind.QUEUE_EMPTY: Wording(
        "Queue empty",
        "When there is nothing left to dig",
        "word of an empty queue",
        "{digger} has nothing left to dig",
        "{digger} had nothing left to dig on day {day:,}.",
    ),
    NoticeKind.SHIFTS_FULL: Wording(
        "Shifts full",
        "When your digger is fully rested",
        "word of full shifts",
        "{digger} is fully rested",
        "{digger} was fully rested on day {day:,}.",
    ),
    NoticeKind.DIGEST: Wording(
        "Daily digest",
        "Once a day, while your digger lives",
        "the daily digest",
        "{digger} is still digging",
        "Digest: {digger} was still digging on day {day:,}.",
    ),
}
