"""Reads and updates a server's Hold: the fortress that its members defend by standing watches.

Many players act on one Hold, and none should wait for another. So a player's turn only adds a watch
row. Every read applies the pending rows in memory, and a background job stores the result. A watch
strengthens a gate against the current siege. `pace` is in game seconds per real second.
"""

import logging
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from bot import months
from bot.clock import SECOND_MS, Clock, Millis
from bot.heartbeat import Heartbeat
from db import holds, posts
from db.database import Database
from db.holds import HoldBest, HoldRow, NamedWatch, Ranked, UntakenWatch
from db.uptime import Outage
from db.writer import Statement
from game.content import Content
from game.hold import forecast, siege, tiers, watches
from game.hold.forecast import Forecast
from game.hold.loading import dump_hold, load_hold
from game.hold.watches import Watch
from game.state.hold import GateSide, Hold
from game.units import ceil_div

MAX_LISTED_WATCHES = 3
POST_KIND = "siege"  # Each siege has one post of this kind in the server's channel.

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class HoldView:
    """A Hold simulated up to now, for a screen to read."""

    content: Content
    hold: Hold
    forecast: Forecast
    pace: int
    began_at: Millis  # When the siege began in system time, moved later by any outages since.

    def unix(self, moment: int) -> int:
        """Convert a moment, in game seconds since the siege began, to Unix seconds."""
        return ceil_div(self.began_at + moment * SECOND_MS // self.pace, SECOND_MS)


class OpenHold:
    """One Hold, loaded into memory. No game time passes for it while the bot is down."""

    def __init__(self, row: HoldRow, content: Content, clock: Clock, pace: int) -> None:
        self.row, self._content, self._clock, self._pace = row, content, clock, pace
        self.hold, self._damaged_sections = load_hold(row.hold, content, spare_seed=row.guild_id)
        self._writes: list[Statement] = []

    def catch_up(
        self, pending: Sequence[UntakenWatch], now: Millis, outages: Sequence[Outage]
    ) -> None:
        """Simulate up to `now`, applying each pending watch at the time when it was stood."""
        last_siege = {watch.user_id: watch.last_siege for watch in pending}
        for row in pending:
            self._simulate_to(min(row.at, now), outages)
            hold, watch = self.hold, Watch(GateSide(row.gate), row.work, row.hp)
            watches.stand(hold, watch, is_newcomer=last_siege[row.user_id] != hold.number)
            last_siege[row.user_id] = hold.number
            self._writes.append(holds.mark_watch_taken(row.id, hold.number))
        self._simulate_to(now, outages)

    def view(self) -> HoldView:
        ahead = forecast.look_ahead(self._content, self.hold)
        began_at = self._real_time(0) - self._clock.lead
        return HoldView(self._content, self.hold, ahead, self._pace, began_at)

    def statements(self) -> list[Statement]:
        """Return all the writes, to be committed as one transaction."""
        row, hold, writes = self.row, self.hold, self._writes
        if damaged_sections := self._damaged_sections:
            log.warning("The Hold of server %d is damaged in %r", row.guild_id, damaged_sections)
            writes.append(holds.set_aside(row.guild_id, row.hold))
        row.hold, row.due_at = dump_hold(hold), None
        if not hold.is_asleep:  # A Hold that nobody defends sleeps, and the job leaves it alone.
            changes_at = forecast.look_ahead(self._content, hold).changes_at
            row.due_at = max(self._real_time(changes_at), row.caught_up_at + 1)
            writes.append(posts.request(row.guild_id, POST_KIND, hold.number, row.caught_up_at))
        return [holds.store(row), *writes]

    def _simulate_to(self, moment: Millis, outages: Sequence[Outage]) -> None:
        for outage in outages:
            self._simulate_for(min(outage.began_at, moment) - self.row.caught_up_at)
            self.row.caught_up_at = max(self.row.caught_up_at, min(outage.ended_at, moment))
        self._simulate_for(moment - self.row.caught_up_at)

    def _simulate_for(self, elapsed: Millis) -> None:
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
            self._writes.append(posts.request(row.guild_id, POST_KIND, outcome.number, at))
            if not outcome.fell:
                league = tiers.league(rules, outcome.defenders)
                season = months.season_at(self._clock.unix(at))
                score = outcome.tier, outcome.strength, outcome.defenders
                best = HoldBest(row.guild_id, league, *score, at)
                self._writes.append(holds.record_best(season, self._pace, best))
        if self.hold.is_asleep:
            row.carry = 0

    def _real_time(self, moment: int) -> Millis:
        game_ms_to_go = (moment - self.hold.seconds) * SECOND_MS - self.row.carry
        return self.row.caught_up_at + ceil_div(game_ms_to_go, self._pace)


class Holds:
    def __init__(self, db: Database, content: Content, heartbeat: Heartbeat, pace: int) -> None:
        self._db, self._content, self._heartbeat, self.pace = db, content, heartbeat, pace
        self._clock = heartbeat.clock

    async def now(self) -> Millis:
        return await self._heartbeat.now()

    def season(self, at: Millis | None = None) -> int:
        return months.season_at(self._clock.unix(at or self._clock.now()))

    async def peek(self, guild_id: int) -> HoldView | None:
        """Return the Hold as it is now, or None if the server has none. Nothing is stored."""
        opened = await self._open(guild_id)
        return opened.view() if opened else None

    async def peek_or_create(self, guild_id: int) -> HoldView:
        while (view := await self.peek(guild_id)) is None:
            hold = dump_hold(siege.new_hold(self._content, secrets.randbits(60)))
            await self._db.write(holds.create(guild_id, await self.now(), hold))
        return view

    async def run_job_turn(self, guild_id: int) -> None:
        """Catch the Hold up and store it. The write fails if its revision changed meanwhile."""
        if opened := await self._open(guild_id):
            await self._db.write(*opened.statements())

    def watch_writes(
        self, user_id: int, guild_id: int, at: Millis, watch: Watch
    ) -> list[Statement]:
        """Return the writes that record a watch, to be committed with the player's run."""
        return [holds.add_watch(user_id, guild_id, at, self.season(at), watch)]

    async def latest_watches(self, guild_id: int, view: HoldView) -> list[NamedWatch]:
        return await holds.latest_watches(self._db, guild_id, view.hold.number, MAX_LISTED_WATCHES)

    async def watches_in_season(self, user_id: int, season: int) -> int:
        return await holds.watches_in_season(self._db, user_id, season)

    async def season_rank(self, guild_id: int, season: int) -> Ranked | None:
        return await holds.rank_of(self._db, season, self.pace, guild_id)

    async def leaders(self, league: int, season: int) -> list[Ranked]:
        return await holds.leaders(self._db, season, self.pace, league)

    async def _open(self, guild_id: int) -> OpenHold | None:
        stored = await holds.read(self._db, guild_id)
        if stored is None:
            return None
        (row, pending), now = stored, await self.now()
        opened = OpenHold(row, self._content, self._clock, self.pace)
        opened.catch_up(pending, now, self._heartbeat.outages_since(row.caught_up_at))
        return opened
