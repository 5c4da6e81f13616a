"""Shows each piece of news once, and counts it as seen only when its reply has arrived."""

import asyncio
import logging
from dataclasses import replace

from bot.turns.news import NOTHING, News, add_unread, read_news
from bot.turns.open_run import OpenRun
from bot.turns.turn import Turn
from db import players, runs
from db.database import Database
from game.state.summary import Summary

A_MOMENT_SECONDS = 60
"""Less game time than this, with nothing found or made, is not worth a write of its own."""

log = logging.getLogger(__name__)


class Unread:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._on_their_way: dict[int, frozenset[str]] = {}

    def on_their_way(self, user_id: int) -> frozenset[str]:
        """The keys of stored news that a reply is carrying. Ask before reading the rows."""
        return self._on_their_way.get(user_id, frozenset())

    def gather(self, run: OpenRun) -> tuple[Summary, News, str]:
        """Move all that is unread into one row, and give its key if there is one."""
        user_id, news, run.news = run.row.user_id, run.news, News()
        for key, stored in run.stored.unread.items():
            missed = read_news(stored)
            news.add(missed)
            if missed.returns:
                run.manager.restore_summary(missed.returns)
            run.writes.append(players.drop_unread(user_id, key))
        if news.undelivered:  # Now that they know, they may have opened their DMs.
            run.writes.append(players.set_dms_closed(user_id, closed=False))
        summary = run.manager.take_summary()
        if news == NOTHING and not _is_worth_keeping(summary):
            return summary, news, ""
        key = f"told {run.row.revision}"
        run.writes.append(add_unread(user_id, replace(news, returns=summary), key))
        return summary, news, key

    def carry(self, turn: Turn[object]) -> None:
        if turn.unread_key:
            self._on_their_way[turn.user_id] = self.on_their_way(turn.user_id) | {turn.unread_key}

    def settle(self, turn: Turn[object], *, arrived: bool) -> None:
        user_id, key = turn.user_id, turn.unread_key

        def release(write: asyncio.Future[None] | None = None) -> None:
            if write and (error := write.exception()):
                log.warning("What player %d has been shown was not stored: %s", user_id, error)
            if others := self._on_their_way.pop(user_id, frozenset()) - {key}:
                self._on_their_way[user_id] = others

        if arrived and key:
            self._db.write(players.drop_unread(user_id, key)).add_done_callback(release)
        elif not arrived and turn.stands_for_warning:
            self._db.write(runs.owe_warning(user_id)).add_done_callback(release)
        else:
            release()


def is_uneventful(run: OpenRun) -> bool:
    return not (
        run.writes
        or run.forecast_renewed
        or run.news != NOTHING
        or run.stored.unread
        or run.game.events
        or _is_worth_keeping(run.game.save.summary)
    )


def _is_worth_keeping(summary: Summary) -> bool:
    return summary.elapsed_seconds >= A_MOMENT_SECONDS or bool(
        summary.resources_gained or summary.crafted or summary.events
    )
