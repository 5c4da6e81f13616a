"""Turns game events into deeds: the entries of a server's chronicle, its daily news post.

A digger is a player's character. Their line is the succession of diggers in one playthrough.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from db.chronicles import Deed
from game.core import Game
from game.state.events import Event, EventKind
from game.state.run import Cause
from game.systems.digger.death import line_has_ended
from game.systems.omens.answers import FULL_SCORE


@dataclass(frozen=True, slots=True)
class DeedKind:
    event: EventKind
    weight: int  # Importance, by which a chronicle ranks deeds and picks one for each player.
    emoji: str
    caption: str  # Shown under the digger in the picture, and in counts such as "3 dug deeper".
    # Templates, used in rotation. They are in the past tense, since a chronicle is never edited.
    # Fields: player, digger, day, `nth` (the generation), `n` (the event's amount), and the event's
    # subject as `name`, or as `fate` if it is a cause of death.
    sentences: tuple[str, ...]
    matches: Callable[[Game, Event], bool] = lambda _game, _event: True
    is_a_death: bool = False  # If so, the picture draws the digger as a ghost.


def _is_real_death(_: Game, event: Event) -> bool:
    """Retiring, and ending the run by sealing the village's refuge, also emit `DIED`."""
    return event.subject not in (Cause.RETIRED, Cause.SEALED)


# The keys are stored in the database. An event takes the first kind that matches it.
DEED_KINDS = {
    "sealed": DeedKind(
        EventKind.DOOR_SEALED, 90, "🚪", "sealed the door",
        (
            "{player}'s {digger} sealed the door on day {day}, with {n} safe behind it.",
            "{digger} led {n} below and shut the door. So ended {player}'s line, on day {day}.",
        ),
        lambda game, _: game.run.cause_of_death == Cause.SEALED,
    ),
    "sealed_after_a_fall": DeedKind(
        EventKind.DOOR_SEALED, 89, "🚪", "fell at the door",
        (
            "{player}'s {digger} fell on day {day}, and the village sealed the door on {n} below.",
            "{digger} did not live to see the door shut. {player}'s village sealed it on {n}.",
        ),
        is_a_death=True,
    ),
    "ended": DeedKind(
        EventKind.DIED, 80, "🕯️", "ended a line",
        (
            "{player}'s line ended after {day} days. {digger}, its {nth} and last: {fate}.",
            "No heir followed {digger}: {fate} on day {day}. {player}'s village was left empty.",
        ),
        lambda game, event: _is_real_death(game, event) and line_has_ended(game),
        is_a_death=True,
    ),
    "saved": DeedKind(
        EventKind.SAVED_BY_BELL, 77, "🌅", "was saved",
        (
            "{player} came back to find {digger} alive, only because the bell was heard.",
            "{player}'s {digger} should have fallen on day {day}. The neighbours said no.",
        ),
    ),
    "handed_on": DeedKind(
        EventKind.DIED, 75, "🤝", "handed on",
        (
            "{player}'s {digger} handed on the pick on day {day}, and went to sit by the fire.",
            "Few diggers grow old, but {player}'s {digger} did. An heir took over on day {day}.",
        ),
        lambda _, event: event.subject == Cause.RETIRED,
    ),
    "fell": DeedKind(
        EventKind.DIED, 70, "🪦", "fell",
        (
            "{player} lost {digger}, {nth} of the line: {fate} on day {day}.",
            "A new stone went up in {player}'s graveyard: {digger}, {fate} on day {day}.",
            "Day {day} was the last for {player}'s {digger}: {fate}.",
            "{digger} kept {player}'s village until day {day}: {fate}.",
            "The lamp went out in {player}'s mine. {digger}, {nth} of the line: {fate}.",
        ),
        _is_real_death,
        is_a_death=True,
    ),
    "arrived": DeedKind(
        EventKind.CALLING_CHOSEN, 65, "👋", "arrived",
        (
            "{player} arrived, and {digger} broke ground.",
            "Smoke rose over a new village: {player}'s, where {digger} took up the pick.",
            "{player}'s {digger} set out with a spade, no wall to speak of, and high hopes.",
        ),
    ),
    "answered": DeedKind(
        EventKind.BELL_ANSWERED, 62, "🔔", "answered a bell",
        (
            "{player} heard a bell, and sent {digger} to a neighbour's aid.",
            "When the bell rang, {player}'s {digger} put down the pick and went.",
            "{player} gave a shift, so that a neighbour might wake to a living village.",
        ),
    ),
    "ritual": DeedKind(
        EventKind.RITUAL, 60, "🌀", "held a ritual",
        ("{player}'s {digger} turned the Astrolabe on day {day}, and the ground changed.",),
    ),
    "relic": DeedKind(
        EventKind.RELIC_KEPT, 45, "🏺", "found a relic",
        (
            "{player}'s {digger} came out of a sealed room with {name}.",
            "Of all that lay in a sealed room, {player} kept {name}.",
        ),
    ),
    "trial": DeedKind(  # The key is stored, from when an omen's task was called a trial.
        EventKind.OMEN_ENDED, 40, "🔮", "answered an omen",
        (
            "{player} read the signs well: {n}% of the answer to {name}.",
            "The omen of {name} found {player}'s village ready, and it scored {n}%.",
        ),
        lambda _, event: event.amount >= FULL_SCORE,
    ),
    "carried_on": DeedKind(
        EventKind.GENERATION_STARTED, 35, "⛏️", "carried on",
        ("{player} came back: {digger}, {nth} of the line, took up the pick.",),
    ),
    "stratum": DeedKind(
        EventKind.STRATUM_REACHED, 30, "🪨", "dug deeper",
        (
            "{player}'s {digger} broke into {name} on day {day}.",
            "The lamps of {player}'s mine reached {name}.",
        ),
    ),
    "souls": DeedKind(
        EventKind.MILESTONE, 20, "🏘️", "grew a village",
        (
            "{player}'s village counted {n} souls on day {day}.",
            "{player} came to have {n} mouths to feed.",
        ),
    ),
}  # fmt: skip


def deeds_from_events(user_id: int, game: Game, events: Iterable[Event]) -> Iterator[Deed]:
    for event in events:
        for key, kind in DEED_KINDS.items():
            if kind.event is event.kind and kind.matches(game, event):
                detail = event.subject or str(event.amount)
                digger, generation = _digger_name_and_generation(game, event)
                yield Deed(user_id, key, digger, generation, event.day, detail, event.amount)
                break


def _digger_name_and_generation(game: Game, event: Event) -> tuple[str, int]:
    """Return whose deed it is. A digger who retired has already been replaced by an heir."""
    for ancestor in game.save.lineage if event.kind is EventKind.DIED else ():
        if ancestor.gen == event.amount:  # A death's amount is the digger's generation.
            return ancestor.name, ancestor.gen
    return game.run.villager_name, game.run.generation
