"""`Holds`: the one way to a server's Hold.

A player's turn only leaves a row. Whoever looks at the Hold sees the rows applied, and a job's turn
stores that, so no press waits for another and no turn locks two runs.
"""

import secrets

from bot import months
from bot.clock import Millis
from bot.heartbeat import Heartbeat
from bot.turns.open_hold import HoldTurn, OpenHold
from db import hold_ranks, holds
from db.database import Database
from db.hold_ranks import Ranked
from db.holds import Sentry
from db.writer import Statement
from game.content import Content
from game.hold import siege
from game.hold.loading import dump_hold
from game.hold.watches import Watch

SENTRIES_NAMED = 3


class Holds:
    def __init__(self, db: Database, content: Content, heartbeat: Heartbeat, pace: int) -> None:
        self._db, self._content, self._heartbeat, self.pace = db, content, heartbeat, pace
        self._clock = heartbeat.clock

    async def now(self) -> Millis:
        return await self._heartbeat.now()

    def season(self, at: Millis | None = None) -> int:
        return months.season_at(self._clock.unix(at or self._clock.now()))

    async def peek(self, guild_id: int) -> HoldTurn | None:
        """As it stands now, or None if nobody has looked at it yet. Nothing is stored."""
        opened = await self._open(guild_id)
        return opened.turn() if opened else None

    async def look(self, guild_id: int) -> HoldTurn:
        """The first look starts it."""
        while (turn := await self.peek(guild_id)) is None:
            hold = dump_hold(siege.new_hold(self._content, secrets.randbits(60)))
            await self._db.write(holds.found(guild_id, await self.now(), hold))
        return turn

    async def tend(self, guild_id: int) -> None:
        """The Hold's own turn. One job takes them all, and the revision guards against a second."""
        if opened := await self._open(guild_id):
            await self._db.write(*opened.statements())

    def sent(self, user_id: int, guild_id: int, at: Millis, watch: Watch) -> list[Statement]:
        """What a watch commits with its player's run."""
        return [holds.add_watch(user_id, guild_id, at, self.season(at), watch)]

    async def sentries(self, guild_id: int, turn: HoldTurn) -> list[Sentry]:
        return await holds.latest_watches(self._db, guild_id, turn.hold.number, SENTRIES_NAMED)

    async def stood(self, user_id: int, season: int) -> int:
        return await holds.watches_in_season(self._db, user_id, season)

    async def standing(self, guild_id: int, season: int) -> Ranked | None:
        return await hold_ranks.standing(self._db, season, self.pace, guild_id)

    async def leaders(self, league: int, season: int) -> list[Ranked]:
        return await hold_ranks.leaders(self._db, season, self.pace, league)

    async def _open(self, guild_id: int) -> OpenHold | None:
        stored = await holds.read(self._db, guild_id)
        if stored is None:
            return None
        (row, untaken), now = stored, await self.now()
        opened = OpenHold(row, self._content, self._clock, self.pace)
        opened.catch_up(untaken, now, self._heartbeat.outages_since(row.caught_up_at))
        return opened
