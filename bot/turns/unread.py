"""Shows a player their news, and the summary of their absence, once, even if a reply is lost.

A turn (one transaction on a run) commits before its reply is sent. So it stores what it will show
as a row, deleted once the reply has arrived. Other turns skip the row while it is in flight.
"""

import asyncio
import logging
from dataclasses import replace

from bot.turns.news import NO_NEWS, News, add_unread, read_news
from bot.turns.open_run import OpenRun
from bot.turns.turn import Turn
from db import players, runs
from db.database import Database
from game.state.summary import Summary

MIN_SUMMARY_GAME_SECONDS = 60  # A shorter away summary with nothing in it is not worth a write.

log = logging.getLogger(__name__)


class Unread:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._in_flight: dict[int, frozenset[str]] = {}

    def in_flight(self, user_id: int) -> frozenset[str]:
        """Return the keys of the rows that replies are showing. Call this before reading rows."""
        return self._in_flight.get(user_id, frozenset())

    def take_all(self, run: OpenRun) -> tuple[Summary, News, str]:
        """Move all that is unread from `run` to one row. Return it, and the row's key if any."""
        user_id = run.row.user_id
        news, run.news = run.news, News()
        for key, stored in run.stored.unread.items():
            missed = read_news(stored)
            news.add(missed)
            if missed.returns:  # `returns` is the stored key of an away summary not yet shown.
                run.manager.restore_summary(missed.returns)
            run.writes.append(players.drop_unread(user_id, key))
        if news.undelivered:  # This news says that a DM failed. They may now allow DMs, so retry.
            run.writes.append(players.set_dms_closed(user_id, closed=False))
        summary = run.manager.take_summary()
        if news == NO_NEWS and not _is_worth_keeping(summary):
            return summary, news, ""
        key = f"told {run.row.revision}"
        run.writes.append(add_unread(user_id, replace(news, returns=summary), key))
        return summary, news, key

    def mark_in_flight(self, turn: Turn[object]) -> None:
        if turn.unread_key:
            self._in_flight[turn.user_id] = self.in_flight(turn.user_id) | {turn.unread_key}

    def record_delivery(self, turn: Turn[object], *, arrived: bool) -> None:
        """Delete a row that was shown. If a reply that warned of death was lost, request a DM."""
        user_id, key = turn.user_id, turn.unread_key

        def release(write: asyncio.Future[None] | None = None) -> None:
            if write and (error := write.exception()):
                log.warning("What player %d has been shown was not stored: %s", user_id, error)
            if others := self._in_flight.pop(user_id, frozenset()) - {key}:
                self._in_flight[user_id] = others

        if arrived and key:
            self._db.write(players.drop_unread(user_id, key)).add_done_callback(release)
        elif not arrived and turn.replaces_warning:
            self._db.write(runs.request_warning(user_id)).add_done_callback(release)
        else:
            release()


def has_nothing_to_store(run: OpenRun) -> bool:
    """Whether a turn in which the player took no action can skip its commit."""
    return not (
        run.writes
        or run.forecast_renewed
        or run.news != NO_NEWS
        or run.stored.unread
        or run.game.events
        or _is_worth_keeping(run.game.save.summary)
    )


def _is_worth_keeping(summary: Summary) -> bool:
    return summary.elapsed_seconds >= MIN_SUMMARY_GAME_SECONDS or bool(
        summary.resources_gained or summary.crafted or summary.events
    )
