"""One Hold between its load and its commit. Its clock stands still through any outage."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from bot import months
from bot.clock import SECOND_MS, Clock, Millis
from db import hold_ranks, holds, posts
from db.hold_ranks import Best
from db.holds import HoldRow, Untaken
from db.uptime import Outage
from db.writer import Statement
from game.content import Content
from game.hold import forecast, siege, tiers, watches
from game.hold.forecast import Forecast
from game.hold.loading import dump_hold, load_hold
from game.hold.watches import Watch
from game.state.hold import Hold, Quarter
from game.units import ceil_div

POST = "siege"
"""The kind of its post. Each siege has its own."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class HoldTurn:
    """A Hold as it stands, for a screen."""

    content: Content
    hold: Hold
    ahead: Forecast
    pace: int
    began_at: Millis
    """When the siege's clock read zero, had nothing stopped it, by the system's clock."""

    def unix(self, moment: int) -> int:
        """A moment on the siege's clock in Unix seconds."""
        return ceil_div(self.began_at + moment * SECOND_MS // self.pace, SECOND_MS)


class OpenHold:
    def __init__(self, row: HoldRow, content: Content, clock: Clock, pace: int) -> None:
        self.row, self._content, self._clock, self._pace = row, content, clock, pace
        self.hold, self._broken = load_hold(row.hold, content, spare_seed=row.guild_id)
        self._writes: list[Statement] = []

    def catch_up(self, untaken: Sequence[Untaken], now: Millis, outages: Sequence[Outage]) -> None:
        """Each watch counts from when it was stood, however late it is taken."""
        last_siege = {watch.user_id: watch.last_siege for watch in untaken}
        for row in untaken:
            self._run_to(min(row.at, now), outages)
            hold, watch = self.hold, Watch(Quarter(row.gate), row.work, row.hp)
            watches.stand(hold, watch, is_newcomer=last_siege[row.user_id] != hold.number)
            last_siege[row.user_id] = hold.number
            self._writes.append(holds.take(row.id, hold.number))
        self._run_to(now, outages)

    def turn(self) -> HoldTurn:
        ahead = forecast.look_ahead(self._content, self.hold)
        began_at = self._wall_time(0) - self._clock.lead
        return HoldTurn(self._content, self.hold, ahead, self._pace, began_at)

    def statements(self) -> list[Statement]:
        """The whole turn as one transaction."""
        row, hold, writes = self.row, self.hold, self._writes
        if self._broken:
            log.warning("The Hold of server %d is damaged in %r", row.guild_id, self._broken)
            writes.append(holds.set_aside(row.guild_id, row.hold))
        row.hold, row.due_at = dump_hold(hold), None
        if not hold.is_asleep:
            changes_at = forecast.look_ahead(self._content, hold).changes_at
            row.due_at = max(self._wall_time(changes_at), row.caught_up_at + 1)
            writes.append(posts.request(row.guild_id, POST, hold.number, row.caught_up_at))
        return [holds.store(row), *writes]

    def _run_to(self, moment: Millis, outages: Sequence[Outage]) -> None:
        for outage in outages:
            self._run_for(min(outage.began_at, moment) - self.row.caught_up_at)
            self.row.caught_up_at = max(self.row.caught_up_at, min(outage.ended_at, moment))
        self._run_for(moment - self.row.caught_up_at)

    def _run_for(self, elapsed: Millis) -> None:
        if elapsed <= 0:
            return
        row, rules = self.row, self._content.hold.siege
        row.caught_up_at += elapsed
        seconds, row.carry = divmod(row.carry + elapsed * self._pace, SECOND_MS)
        if not seconds:
            return
        self.hold, ended = siege.advance(self._content, self.hold, seconds)
        for outcome, seconds_ago in ended:
            at = row.caught_up_at - (seconds_ago * SECOND_MS + row.carry) // self._pace
            self._writes.append(posts.request(row.guild_id, POST, outcome.number, at))
            if not outcome.fell:
                league = tiers.league(rules, outcome.defenders)
                season = months.season_at(self._clock.unix(at))
                best = Best(
                    row.guild_id, league, outcome.tier, outcome.strength, outcome.defenders, at
                )
                self._writes.append(hold_ranks.raise_best(season, self._pace, best))
        if self.hold.is_asleep:
            row.carry = 0

    def _wall_time(self, moment: int) -> Millis:
        owed = (moment - self.hold.seconds) * SECOND_MS - self.row.carry
        return self.row.caught_up_at + ceil_div(owed, self._pace)
