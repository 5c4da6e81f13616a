"""Shows each piece of news once, and counts it as seen only when its reply has arrived."""

import asyncio
import logging
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.interactions.reply import Interaction, Reply
from bot.turns.news import NOTHING, News, add_unread, read_news
from bot.turns.open_run import OpenRun
from db import players
from game.state.summary import Summary

if TYPE_CHECKING:
    from bot.client import Mawbound

A_MOMENT_SECONDS = 60
"""Less game time than this, with nothing found or made, is not worth a write of its own."""

log = logging.getLogger(__name__)


class Teller:
    def __init__(self, bot: "Mawbound") -> None:
        self._bot = bot
        self._on_their_way: dict[int, frozenset[str]] = {}

    def on_their_way(self, user_id: int) -> frozenset[str]:
        """The keys of stored news that a reply is carrying. Ask before reading the rows."""
        return self._on_their_way.get(user_id, frozenset())

    def tell(self, run: OpenRun, interaction: Interaction) -> tuple[Summary, News]:
        """Move all that is unread into one row, which the reply's arrival deletes."""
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
        if news != NOTHING or _is_worth_keeping(summary):
            key = str(interaction.id)
            run.writes.append(add_unread(user_id, replace(news, returns=summary), key))
            self._carry(Reply.to(interaction), user_id, key)
        return summary, news

    def _carry(self, reply: Reply, user_id: int, key: str) -> None:
        def delivered() -> None:
            reply.on_close.remove(release)
            self._bot.db.write(players.drop_unread(user_id, key)).add_done_callback(dropped)

        def dropped(write: asyncio.Future[None]) -> None:
            if error := write.exception():
                log.warning("Player %d will be shown their returns again: %s", user_id, error)
            release()

        def release() -> None:
            if others := self._on_their_way.pop(user_id, frozenset()) - {key}:
                self._on_their_way[user_id] = others

        self._on_their_way[user_id] = self.on_their_way(user_id) | {key}
        reply.on_delivery.append(delivered)
        reply.on_close.append(release)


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
