"""This digger's story, and every notice, whether or not it went by DM."""

from collections.abc import Sequence
from itertools import groupby

from bot.routes.places import Journal
from bot.routes.profile import Notices
from bot.screens.kit import frame, listing, words
from bot.screens.kit.screen import Button, Screen
from bot.turns.turn import Turn
from db.notices import Delivery, Notice, NoticeKind
from game.state.run import Cause

_EVENTS_LISTED, _NOTICES_LISTED, _LATEST_NOTICES = 15, 10, 3

_NOTICES = {
    NoticeKind.WARNING: "Warning: {digger} was in danger of {danger}",
    NoticeKind.DEATH: "Death: {digger}, {fate}",
    NoticeKind.QUEUE_EMPTY: "{digger} had nothing left to dig",
    NoticeKind.SHIFTS_FULL: "{digger} was fully rested",
    NoticeKind.DIGEST: "Digest: {digger} was still digging",
}
_DANGERS: dict[str | None, str] = {
    Cause.STARVATION_AWAY: "hunger",
    Cause.DEHYDRATION_AWAY: "thirst",
    Cause.STARVATION_DEHYDRATION_AWAY: "hunger and thirst",
}


def story(turn: Turn[object], notices: Sequence[Notice], page: int) -> Screen:
    game = turn.game
    events, pager = listing.page_of(game.save.journal[::-1], page, Journal, _EVENTS_LISTED)
    days = [
        f"**Day {day:,}.** " + " ".join(words.event(game.content, e) for e in reversed([*of_day]))
        for day, of_day in groupby(events, key=lambda event: event.day)
    ]
    more = [Button(f"All {len(notices)} notices", Notices())] * (len(notices) > _LATEST_NOTICES)
    return frame.screen(
        turn,
        f"The journal of {frame.digger(game)}",
        words.lines(*days) or "Nothing worth the ink yet.",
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
    text = _NOTICES[notice.kind].format(
        digger=words.plain(notice.digger),
        danger=_DANGERS.get(notice.cause, "the Maw"),
        fate=words.fate(notice.cause),
    )
    lost = " The DM could not be delivered." * (notice.delivery is Delivery.UNDELIVERED)
    return f"{words.stamp(notice.unix)} · {text} on day {notice.day:,}.{lost}"
