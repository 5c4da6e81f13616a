"""`Turns`: commands, jobs, the command line and tests all reach a run through here."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar
from weakref import WeakValueDictionary

from bot import months
from bot.clock import DAY_MS, Millis
from bot.heartbeat import Heartbeat
from bot.turns import alarms, contests, costly, standings
from bot.turns.alarms import NoticeKind
from bot.turns.news import News, add_unread, read_news
from bot.turns.open_run import OpenRun
from bot.turns.recent import Recent
from bot.turns.restoring import restored
from bot.turns.ringing import again_if_answered
from bot.turns.seeds import new_seeds
from bot.turns.turn import Actor, Turn
from bot.turns.unread import Unread, is_uneventful
from db import attendance, bells, boards, forgotten, runs, servers
from db.copies import Copy
from db.database import Database
from db.runs import Stored
from db.writer import Statement
from game import bell, seasons
from game.content import Content
from game.core import Game
from game.hold import watches
from game.idle import peril
from game.lifecycle.loading import load_run
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.state.save import RunSeeds
from game.state.sections import Forecast
from game.state.summary import Summary

Result = TypeVar("Result")


class NotApplied(Exception):
    """The request was applied before, or can no longer be answered. It is owed nothing."""


class Refused(Exception):
    """The game refused the action. `turn` is the run as the refusal found it."""

    def __init__(self, refusal: Refusal, turn: Turn[None]) -> None:
        super().__init__(refusal.reason)  # discord.py prints the arguments, and a run is long.
        self.refusal, self.turn = refusal, turn


class Turns:
    def __init__(
        self,
        db: Database,
        content: Content,
        heartbeat: Heartbeat,
        pace: int,
        will_need_dms: Callable[[int], object] = lambda _: None,
    ) -> None:
        self.content, self._will_need_dms = content, will_need_dms
        self._db, self._heartbeat, self._clock, self._pace = db, heartbeat, heartbeat.clock, pace
        self._unread, self._recent = Unread(db), Recent()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @again_if_answered
    async def take(
        self,
        actor: Actor,
        action: Callable[[Game], Result],
        *,
        tell: bool = True,
        is_setting: bool = False,
        sends: Callable[[Result], Iterable[Statement]] = lambda _: (),
    ) -> Turn[Result]:
        """Catch the player's run up, starting one if they have none, then act and commit.

        The turn carries the unread returns, and `settle` must hear whether they arrived. Without
        `tell` they stay unread. If the game refuses, the catch-up is committed all the same.
        `sends` gives the rows by which the action reaches others. They are committed with the run.
        An action that `is_setting` changes nothing that the simulator reads, and costs no forecast.
        One that costs more time than the actor has accepted raises `TooCostly`, and stores nothing.
        """
        async with self._lock(actor.user_id):
            run = await self._visit(actor)
            before = run.game.save.forecast
            try:
                with costly.guard(run.game, actor.accepted_seconds):
                    result = run.act(action, is_setting=is_setting)
            except Refusal as refusal:
                found = await self._end(actor, run, self._turn(run, None), tell=False)
                welcome = News(first_run=run.news.first_run)
                raise Refused(refusal, replace(found, news=welcome)) from None
            run.writes += sends(result)
            if actor.request_id:
                run.mark_applied(actor.request_id)
            turn = self._turn(run, result, before)
            return await self._end(actor, run, turn, tell=tell, acted=True)

    @again_if_answered
    async def look(self, actor: Actor, *, tell: bool = True) -> Turn[None]:
        """As `take`, with no action."""
        async with self._lock(actor.user_id):
            run = await self._visit(actor)
            return await self._end(actor, run, self._turn(run, None), tell=tell)

    def settle(self, turn: Turn[object], *, arrived: bool) -> None:
        """Whether the player was shown the turn. If not, its returns and its peril are untold."""
        self._unread.settle(turn, arrived=arrived)

    async def peek(self, user_id: int, guild_id: int | None = None) -> Turn[None] | None:
        """A player's run as it stands now, or None if they have none. Nothing is stored or seen.

        Its bell has the names that may be shown in the server `guild_id`.
        """
        run = await self._open(user_id, guild_id)
        if run is None:
            return None
        return replace(self._turn(run, None), summary=run.manager.take_summary(), is_visit=False)

    @again_if_answered
    async def tend(self, user_id: int, tick: int | None = None) -> None:
        """A job's turn. `tick` numbers the daily tick, which also brings the digest."""
        async with self._lock(user_id):
            run = await self._open(user_id)
            if run is None or (tick and run.has_applied(tick)):
                return
            if tick and run.game.is_ticking and NoticeKind.DIGEST.is_wanted(run.game):
                run.mark_applied(tick)
                run.notify(NoticeKind.DIGEST)
            run.raise_alarms()
            run.writes += run.ringing.ring_if_due(run.now)
            await self._commit(run)

    @again_if_answered
    async def annul_win(self, user_id: int, writes: Sequence[Statement]) -> None:
        """Take back a season's win, in one commit with the `writes` that give it to another."""
        async with self._lock(user_id):
            if (run := await self._open(user_id)) is None:
                await self._db.write(*writes)
                return
            run.act(seasons.uncrown, is_setting=True)
            run.news.won_a_season = False
            for key, stored in run.stored.unread.items():
                unread = replace(read_news(stored), won_a_season=False)
                run.writes.append(add_unread(user_id, unread, key))
            run.writes += writes
            run.raise_alarms()
            await self._commit(run)

    async def enter_on_boards(self, user_id: int) -> None:
        """Write all the scores of a player's run and top runs, and not only those that changed."""
        async with self._lock(user_id):
            if (stored := await runs.read(self._db, user_id)) is None:
                return
            run = OpenRun.load(stored, self.content, self.new_seeds, self._clock.now())
            bests = [*standings.all_bests(run.game), *contests.race_bests(run.game)]
            at = run.row.caught_up_at
            await self._db.write(*(boards.raise_best(user_id, at, best) for best in bests))

    async def forget(self, user_id: int) -> None:
        """Erase everything that is stored about a player."""
        async with self._lock(user_id):
            self._recent.drop(user_id)
            await forgotten.erase(self._db, user_id, self._clock.now())

    @again_if_answered
    async def restore(
        self, copy: Copy, approve: Callable[[OpenRun, Stored | None], Awaitable[None]]
    ) -> Turn[None]:
        """The host's turn. `approve` sees the restored run and what it replaces, and may raise."""
        async with self._lock(copy.user_id):
            present = await runs.read(self._db, copy.user_id)
            run = restored(copy, present, self.content, self.new_seeds, self._clock.now())
            await approve(run, present)
            await self._commit(run)
            return self._turn(run, None)

    def new_seeds(self, guild_id: int | None = None) -> RunSeeds:
        """For a run that starts now: with a server, on its Harrow."""
        seeds = new_seeds(self._clock.unix(self._clock.now()), self._pace)
        return replace(seeds, terrain=self.terrain_of(guild_id)) if guild_id else seeds

    def season(self) -> int:
        return months.season_at(self._clock.unix(self._clock.now()))

    def terrain_of(self, guild_id: int) -> int:
        """That of the server's Harrow for this season."""
        return seasons.terrain_of(guild_id, self.season())

    def as_they_fell(self, turn: Turn[None], snapshot: bytes, fell_at: Millis) -> Turn[None]:
        """The run at a death, whatever the player has done since."""
        save, _ = load_run(snapshot, self.content, self.new_seeds)
        game = Game(save, turn.game.profile, self.content)
        return replace(turn, game=game, present_at=fell_at - self._clock.lead, summary=save.summary)

    def _lock(self, user_id: int) -> asyncio.Lock:
        return self._locks.setdefault(user_id, asyncio.Lock())

    async def _open(self, user_id: int, guild_id: int | None = None) -> OpenRun | None:
        stored = await runs.read(self._db, user_id, guild_id)
        if stored is None:
            return None
        now = await self._heartbeat.now()
        if parsed := self._recent.find(stored):
            run = OpenRun(stored, GameManager(Game(*parsed, self.content)), now)
        else:
            run = OpenRun.load(stored, self.content, self.new_seeds, now)
        run.catch_up(self._heartbeat.outages_since(run.row.caught_up_at))
        return run

    async def _first(self, user_id: int, guild_id: int | None) -> OpenRun:
        erased_at = await forgotten.at(self._db, user_id)
        seeds, now = self.new_seeds(guild_id), await self._heartbeat.now()
        run = OpenRun.first(user_id, self.content, seeds, now)
        if erased_at:
            watches.start_after_erasure(run.game, erased_at, now, self._pace)
        return run

    async def _visit(self, actor: Actor) -> OpenRun:
        user_id, guild_id = actor.user_id, actor.guild_id
        being_told = self._unread.on_their_way(user_id)
        run = await self._open(user_id, guild_id) or await self._first(user_id, guild_id)
        if actor.request_id and run.has_applied(actor.request_id):
            raise NotApplied
        for key in being_told:
            run.stored.unread.pop(key, None)
        run.public_name, run.has_hold = actor.name or run.public_name, guild_id is not None
        is_stale = (run.stored.member_checked_at or 0) < run.now - DAY_MS // 2
        if guild_id and (is_stale or run.stored.member_name != actor.member_name):
            run.writes += servers.member_seen(user_id, guild_id, actor.member_name, run.now)
        if guild_id and run.stored.member_last_day != (today := self._clock.date(run.now)):
            is_new = run.stored.member_name is None
            run.writes += attendance.played(user_id, guild_id, today, is_new=is_new)
        if guild_id and not run.stored.played_here_last:
            run.writes.append(bells.played_in(user_id, guild_id))
        if guild_id and run.stored.bell_server and bell.is_yet_to_offer(run.game):
            run.game.profile.settings.bell, run.news.bell_offered = False, True
        return run

    async def _end(
        self, actor: Actor, run: OpenRun, turn: Turn[Result], *, tell: bool, acted: bool = False
    ) -> Turn[Result]:
        game, could_warn = run.game, run.row.may_warn
        turn = replace(turn, lacks_bot=True) if actor.lacks_bot else turn
        if tell:
            run.row.may_warn = not peril.is_in_peril(game)
        else:
            run.raise_alarms()
        if run.stored.inbox_is_unopened and alarms.expects_dms(game):
            self._will_need_dms(actor.user_id)
        if not acted and run.row.may_warn == could_warn and is_uneventful(run):
            # Looking never changes the world, so the next turn can work these seconds out again.
            return replace(turn, summary=Summary(warnings=run.manager.take_summary().warnings))
        if actor.can_be_answered and not await actor.can_be_answered():
            raise NotApplied
        if tell:
            summary, news, key = self._unread.gather(run)
            warns = could_warn and not run.row.may_warn
            turn = replace(
                turn, summary=summary, news=news, unread_key=key, stands_for_warning=warns
            )
        await self._commit(run)
        self._recent.keep(actor.user_id, game, run.row.save, run.dumped_profile)
        self._unread.carry(turn)
        return turn

    async def _commit(self, run: OpenRun) -> None:
        entries = await run.entries.statements(self._db, self._clock, run.now)
        await self._db.write(*run.statements(), *entries)

    def _turn(self, run: OpenRun, result: Result, before: Forecast | None = None) -> Turn[Result]:
        times = self._clock.unix(run.now), run.present_at() - self._clock.lead
        return Turn(
            run.row.user_id,
            run.game,
            result,
            before or run.game.save.forecast,
            *times,
            bell=run.ringing.bell,
            bell_can_ring=run.stored.bell_server is not None,
            watches_here=watches.purse(run.game, run.now, self._pace).held if run.has_hold else 0,
        )
