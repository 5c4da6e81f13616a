"""This digger's story, and every notice, whether or not it went by DM."""

from collections.abc import Sequence
from itertools import groupby

from bot.routes.places import Journal
from bot.routes.profile import Notices
from bot.screens.kit import bell_words, event_words, frame, listing, time_words, words
from bot.screens.kit.notice_words import WORDING
from bot.screens.kit.screen import Button, Screen
from bot.turns.alarms import KINDS
from bot.turns.turn import Turn
from db.bells import Bell
from db.notices import Delivery, Notice
from game.state.events import NO_STORY
from game.state.run import Cause

_EVENTS_LISTED, _NOTICES_LISTED, _LATEST_NOTICES, _LATEST_BELLS = 15, 10, 3, 3

_DANGERS: dict[str | None, str] = {
    Cause.STARVATION_AWAY: "hunger",
    Cause.DEHYDRATION_AWAY: "thirst",
    Cause.STARVATION_DEHYDRATION_AWAY: "hunger and thirst",
}


def story(
    turn: Turn[object], notices: Sequence[Notice], page: int, bells: Sequence[Bell] = ()
) -> Screen:
    game = turn.game
    retold = [event for event in reversed(game.save.journal) if event.kind not in NO_STORY]
    events, pager = listing.page_of(retold, page, Journal, _EVENTS_LISTED)
    days = [
        f"**Day {day:,}.** "
        + " ".join(event_words.event(game.content, e) for e in reversed([*of_day]))
        for day, of_day in groupby(events, key=lambda event: event.day)
    ]
    more = [Button(f"All {len(notices)} notices", Notices())] if notices[_LATEST_NOTICES:] else []
    return frame.screen(
        turn,
        f"The journal of {words.digger(game)}",
        words.lines(*days) or "Nothing worth the ink yet.",
        listing.section("The bell", *map(bell_words.in_journal, bells[:_LATEST_BELLS])),
        listing.section("Latest notices", *map(_notice, notices[:_LATEST_NOTICES])),
        rows=[pager, more, frame.GO_TO],
    )


def notice_list(turn: Turn[object], notices: Sequence[Notice], page: int) -> Screen:
    shown, pager = listing.page_of(notices, page, Notices, _NOTICES_LISTED)
    return frame.screen(
        turn,
        "Notices",
        words.lines(*map(_notice, shown)) or "None yet.",
        rows=[pager, [Button("Journal", Journal())]],
    )


def _notice(notice: Notice) -> str:
    text = WORDING[KINDS[notice.kind]].in_journal.format(
        digger=words.plain(notice.digger),
        danger=_DANGERS.get(notice.cause, "the Maw"),
        fate=event_words.fate(notice.cause),
        day=notice.day,
    )
    lost = "The DM could not be delivered." if notice.delivery is Delivery.UNDELIVERED else ""
    return words.dotted(time_words.stamp(notice.unix), words.sentences(text, lost))
