"""/journal: the latest events of this digger's life, and the notices (DMs), delivered or not."""

from collections.abc import Sequence
from itertools import groupby

from bot.routes.navigation import Journal
from bot.routes.player import Notices
from bot.screens.kit import bell_words, event_words, frame, listing, time_words, words
from bot.screens.kit.notice_words import WORDING
from bot.screens.kit.screen import Button, Screen
from bot.turns.notice_kinds import NOTICE_KINDS
from bot.turns.turn import Turn
from db.bells import Bell
from db.notices import Delivery, Notice
from game.state.events import NOT_IN_JOURNAL
from game.state.run import Cause

_EVENTS_PER_PAGE, _NOTICES_PER_PAGE = 15, 10
_LATEST_NOTICES, _LATEST_BELLS = 3, 3  # How many the journal lists. A bell is a call for help.

_DANGERS: dict[str | None, str] = {  # What a warning was about.
    Cause.STARVATION_AWAY: "hunger",
    Cause.DEHYDRATION_AWAY: "thirst",
    Cause.STARVATION_DEHYDRATION_AWAY: "hunger and thirst",
}


def journal_page(
    turn: Turn[object], notices: Sequence[Notice], page: int, bells: Sequence[Bell]
) -> Screen:
    game = turn.game
    newest_first = [
        event for event in reversed(game.save.journal) if event.kind not in NOT_IN_JOURNAL
    ]
    events, pager = listing.page_of(newest_first, page, Journal, _EVENTS_PER_PAGE)
    days = [
        f"**Day {day:,}.** "
        + " ".join(event_words.describe(game.content, event) for event in reversed([*day_events]))
        for day, day_events in groupby(events, key=lambda event: event.day)
    ]
    more = [Button(f"All {len(notices)} notices", Notices())] if notices[_LATEST_NOTICES:] else []
    return frame.screen(
        turn,
        f"The journal of {words.digger(game)}",
        words.lines(*days) or "Nothing worth the ink yet.",
        listing.section("The bell", *map(bell_words.journal_line, bells[:_LATEST_BELLS])),
        listing.section("Latest notices", *map(_notice_line, notices[:_LATEST_NOTICES])),
        rows=[pager, more, frame.GO_TO],
    )


def notices_page(turn: Turn[object], notices: Sequence[Notice], page: int) -> Screen:
    shown, pager = listing.page_of(notices, page, Notices, _NOTICES_PER_PAGE)
    return frame.screen(
        turn,
        "Notices",
        words.lines(*map(_notice_line, shown)) or "None yet.",
        rows=[pager, [Button("Journal", Journal())]],
    )


def _notice_line(notice: Notice) -> str:
    text = WORDING[NOTICE_KINDS[notice.kind]].in_journal.format(
        digger=words.escape(notice.digger),
        danger=_DANGERS.get(notice.cause, "the Maw"),
        fate=event_words.fate_text(notice.cause),
        day=notice.day,
    )
    failure = "The DM could not be delivered." if notice.delivery is Delivery.UNDELIVERED else ""
    return words.dotted(time_words.timestamp(notice.unix), words.sentences(text, failure))
