"""`Turns`: every command, button and job reaches a run through here."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar
from weakref import WeakValueDictionary

from bot.clock import DAY_MS, Millis
from bot.interactions.reply import Interaction, Reply
from bot.turns import alarms
from bot.turns.news import News
from bot.turns.open_run import OpenRun
from bot.turns.seeds import new_seeds
from bot.turns.turn import Turn
from bot.turns.unread import Teller, is_uneventful
from db import players, runs, servers
from db.notices import NoticeKind
from game.core import Game
from game.lifecycle.loading import load_run
from game.refusals import Refusal
from game.state.save import RunSeeds
from game.state.summary import Summary

if TYPE_CHECKING:
    from bot.client import Mawbound

Result = TypeVar("Result")


class AlreadyApplied(Exception):
    """Discord delivered an interaction a second time."""


class Turns:
    def __init__(self, bot: "Mawbound") -> None:
        self._bot = bot
        self._teller = Teller(bot)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def take(
        self, interaction: Interaction, action: Callable[[Game], Result], *, tell: bool = True
    ) -> Turn[Result]:
        """Catch the player's run up, starting one if they have none, then act and commit.

        The turn's summary and news count as seen once the reply arrives, so pass `tell=False` for
        a screen that does not show them. A `Refusal` is raised on, after the catch-up is committed.
        """
        reply = Reply.to(interaction)
        async with self._lock(interaction.user.id):
            run = await self._visit(interaction)
            before = run.game.save.forecast
            try:
                result = run.act(action)
            except Refusal:
                await self._end(interaction, run, tell=False)
                welcome = News(first_run=run.news.first_run)
                reply.refused_in = self._seen(run, Summary(), welcome)
                raise
            run.mark_applied(interaction.id)
            reply.private = run.game.profile.settings.private_replies
            told = await self._end(interaction, run, tell=tell, acted=True)
            reply.saved = True
        return Turn(run.row.user_id, run.game, result, before, *self._times(run), *told)

    async def look(self, interaction: Interaction, *, tell: bool = True) -> Turn[None]:
        """As `take`, with no action."""
        async with self._lock(interaction.user.id):
            run = await self._visit(interaction)
            told = await self._end(interaction, run, tell=tell)
        return self._seen(run, *told)

    async def peek(self, user_id: int) -> Turn[None] | None:
        """A player's run as it stands now, or None if they have none. Nothing is stored or seen."""
        run = await self._open(user_id)
        if run is None:
            return None
        return self._seen(run, run.manager.take_summary(), News(), is_visit=False)

    async def tend(self, user_id: int, tick: int | None = None) -> None:
        """A job's turn. `tick` numbers the daily tick, which also brings the digest."""
        async with self._lock(user_id):
            run = await self._open(user_id)
            if run is None or (tick and run.has_applied(tick)):
                return
            run.raise_alarms()
            if (
                tick
                and alarms.is_ticking(run.game)
                and alarms.is_wanted(NoticeKind.DIGEST, run.game)
            ):
                run.mark_applied(tick)
                run.notify(NoticeKind.DIGEST)
            await self._bot.db.write(*run.statements())

    async def forget(self, user_id: int) -> None:
        """Erase everything that is stored about a player."""
        async with self._lock(user_id):
            await self._bot.db.write(*players.forget(user_id))

    def new_seeds(self) -> RunSeeds:
        """For a run that starts now."""
        clock = self._bot.clock
        return new_seeds(clock.unix(clock.now()), self._bot.settings.pace)

    def as_they_fell(self, turn: Turn[None], snapshot: bytes, fell_at: Millis) -> Turn[None]:
        """The run at a death, whatever the player has done since."""
        save, _ = load_run(snapshot, self._bot.content, self.new_seeds())
        game = Game(save, turn.game.profile, self._bot.content)
        fell_at -= self._bot.clock.lead
        return replace(turn, game=game, present_at=fell_at, summary=save.summary)

    def _lock(self, user_id: int) -> asyncio.Lock:
        return self._locks.setdefault(user_id, asyncio.Lock())

    async def _open(self, user_id: int, guild_id: int | None = None) -> OpenRun | None:
        bot = self._bot
        stored = await runs.read(bot.db, user_id, guild_id)
        if stored is None:
            return None
        run = OpenRun.load(stored, bot.content, self.new_seeds(), await bot.heartbeat.now())
        run.catch_up(bot.heartbeat.outages_since(run.row.caught_up_at))
        return run

    async def _visit(self, interaction: Interaction) -> OpenRun:
        bot, user, guild_id = self._bot, interaction.user, interaction.guild_id
        being_told = self._teller.on_their_way(user.id)
        run = await self._open(user.id, guild_id)
        if run is None:
            run = OpenRun.first(user.id, bot.content, self.new_seeds(), await bot.heartbeat.now())
        if run.has_applied(interaction.id):
            raise AlreadyApplied
        for key in being_told:
            run.stored.unread.pop(key, None)
        Reply.to(interaction).private = run.game.profile.settings.private_replies
        run.public_name = user.global_name or user.name
        known = run.stored
        is_stale = (known.member_checked_at or 0) < run.now - DAY_MS // 2
        if guild_id and (is_stale or known.member_name != user.display_name):
            run.writes += servers.member_seen(user.id, guild_id, user.display_name, run.now)
        return run

    async def _end(
        self, interaction: Interaction, run: OpenRun, *, tell: bool, acted: bool = False
    ) -> tuple[Summary, News]:
        could_warn = run.row.may_warn
        if tell:
            run.row.may_warn = not alarms.is_in_peril(run.game)
        else:
            run.raise_alarms()
        if not acted and run.row.may_warn == could_warn and is_uneventful(run):
            # Looking never changes the world, so the next turn can work these seconds out again.
            return Summary(warnings=run.manager.take_summary().warnings), News()
        told = self._teller.tell(run, interaction) if tell else (Summary(), News())
        await self._bot.db.write(*run.statements())
        return told

    def _times(self, run: OpenRun) -> tuple[int, Millis]:
        clock = self._bot.clock
        return clock.unix(run.now), run.present_at() - clock.lead

    def _seen(
        self, run: OpenRun, summary: Summary, news: News, *, is_visit: bool = True
    ) -> Turn[None]:
        before, times = run.game.save.forecast, self._times(run)
        return Turn(run.row.user_id, run.game, None, before, *times, summary, news, is_visit)
