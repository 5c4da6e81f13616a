"""Runs turns. A turn is one locked transaction on a player's run.

A run is one player's game. Commands and jobs may reach it at once, and it goes on between them.
So each turn locks the player, loads the run, simulates the time since, acts, and commits once.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar
from weakref import WeakValueDictionary

from bot import months
from bot.clock import DAY_MS, Millis
from bot.heartbeat import Heartbeat
from bot.turns import board_scores, costly_moves, notice_kinds, restoring
from bot.turns.costly_moves import MoveKind
from bot.turns.news import News, add_unread, read_news
from bot.turns.notice_kinds import NoticeKind
from bot.turns.open_run import OpenRun
from bot.turns.own_bell import retry_if_bell_answered
from bot.turns.run_cache import RunCache
from bot.turns.seeds import new_seeds
from bot.turns.turn import Actor, Turn
from bot.turns.unread import Unread, has_nothing_to_store
from db import attendance, bells, boards, erasures, runs, servers
from db.database import Database
from db.player_backups import PlayerBackup
from db.runs import StoredPlayer
from db.writer import Statement
from game import bell, seasons
from game.content import Content
from game.core import Game
from game.hold import watches
from game.idle import status
from game.lifecycle import new_run
from game.lifecycle.loading import load_run
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.state.profile import Profile
from game.state.save import Forecast, NewRunInputs
from game.state.summary import Summary

Result = TypeVar("Result")


class NotApplied(Exception):
    """The request is a duplicate or has expired. Nothing was stored, and no reply is needed."""


class Refused(Exception):
    """The game refused the action. `turn` holds the run, caught up but otherwise unchanged."""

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
        prepare_dms: Callable[[int], object] = lambda _: None,  # Opens a user's DM channel.
    ) -> None:
        self.content, self._prepare_dms = content, prepare_dms
        self._db, self._heartbeat, self._clock, self._pace = db, heartbeat, heartbeat.clock, pace
        self._unread, self._cache = Unread(db), RunCache()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @retry_if_bell_answered
    async def take(
        self,
        actor: Actor,
        action: Callable[[Game], Result],
        *,
        show_news: bool = True,
        is_setting: bool = False,
        kind: MoveKind = MoveKind.PLAIN,
        extra_writes: Callable[[Result], Iterable[Statement]] = lambda _: (),
    ) -> Turn[Result]:
        """Catch the player's run up, starting one if they have none, then act and commit.

        With `show_news`, the turn carries the unread news, and the caller must `record_delivery`.
        An action that `is_setting` changes nothing that the simulator reads, so needs no forecast.
        Its `kind` decides when a cost in time is asked about.
        `extra_writes` maps the action's result to statements that are committed with the run.
        `Refused` is raised after committing the catch-up. `TooCostly` is raised with no commit.
        """
        async with self._lock(actor.user_id):
            run = await self._open_for_actor(actor)
            before = run.game.save.forecast
            try:
                with costly_moves.guard(run.game, actor.accepted_seconds, kind):
                    result = run.act(action, is_setting=is_setting)
            except Refusal as refusal:
                refused = await self._finish(actor, run, self._to_turn(run, None), show_news=False)
                welcome = News(first_run=run.news.first_run)
                raise Refused(refusal, replace(refused, news=welcome)) from None
            run.writes += extra_writes(result)
            if actor.request_id:
                run.mark_applied(actor.request_id)
            turn = self._to_turn(run, result, before)
            return await self._finish(actor, run, turn, show_news=show_news, acted=True)

    @retry_if_bell_answered
    async def look(self, actor: Actor, *, show_news: bool = True) -> Turn[None]:
        """Take a turn with no action."""
        async with self._lock(actor.user_id):
            run = await self._open_for_actor(actor)
            return await self._finish(actor, run, self._to_turn(run, None), show_news=show_news)

    def record_delivery(self, turn: Turn[object], *, arrived: bool) -> None:
        """Record whether a turn's reply arrived. If not, its news and warning are still owed."""
        self._unread.record_delivery(turn, arrived=arrived)

    async def peek(self, user_id: int, guild_id: int | None = None) -> Turn[None] | None:
        """Return a player's run as it is now, or None if they have none. Nothing is stored.

        Its bell (a call for help) has only the names that may be shown in the server `guild_id`.
        """
        run = await self._open(user_id, guild_id)
        if run is None:
            return None
        return replace(
            self._to_turn(run, None), summary=run.manager.take_summary(), is_own_turn=False
        )

    @retry_if_bell_answered
    async def run_job_turn(self, user_id: int, tick: int | None = None) -> None:
        """Catch a run up and queue its due DMs. The daily job passes `tick`, its request id."""
        async with self._lock(user_id):
            run = await self._open(user_id)
            if run is None or (tick and run.has_applied(tick)):
                return
            if tick and run.game.is_ticking and NoticeKind.DIGEST.is_wanted(run.game):
                run.mark_applied(tick)
                run.queue_notice(NoticeKind.DIGEST)
            run.queue_due_notices()
            run.writes += run.own_bell.ring_if_due(run.now)
            await self._commit(run)

    @retry_if_bell_answered
    async def revoke_win(self, user_id: int, writes: Sequence[Statement]) -> None:
        """Revoke a monthly win, in one commit with the `writes` that give it to another."""
        async with self._lock(user_id):
            if (run := await self._open(user_id)) is None:
                await self._db.write(*writes)
                return
            run.act(seasons.revoke_win, is_setting=True)
            run.news.won_a_season = False
            for key, stored in run.stored.unread.items():
                unread = replace(read_news(stored), won_a_season=False)
                run.writes.append(add_unread(user_id, unread, key))
            run.writes += writes
            run.queue_due_notices()
            await self._commit(run)

    async def enter_on_boards(self, user_id: int) -> None:
        """Write all of a player's scores to the leaderboards, even those that have not changed."""
        async with self._lock(user_id):
            if (stored := await runs.read(self._db, user_id)) is None:
                return
            run = OpenRun.load(stored, self.content, self.new_seeds, self._clock.now())
            bests = [*board_scores.all_time_bests(run.game), *board_scores.race_bests(run.game)]
            at = run.row.caught_up_at
            await self._db.write(*(boards.record_best(user_id, at, best) for best in bests))

    async def erase_player(self, user_id: int) -> None:
        async with self._lock(user_id):
            self._cache.drop(user_id)
            await erasures.erase(self._db, user_id, self._clock.now())

    @retry_if_bell_answered
    async def restore(
        self,
        backup: PlayerBackup,
        approve: Callable[[OpenRun, StoredPlayer | None], Awaitable[None]],
    ) -> Turn[None]:
        """Restore a player. `approve` gets the new run and the one it replaces, and may raise."""
        async with self._lock(backup.user_id):
            present = await runs.read(self._db, backup.user_id)
            now = self._clock.now()
            run = restoring.open_backup(backup, present, self.content, self.new_seeds, now)
            await approve(run, present)
            await self._commit(run)
            return self._to_turn(run, None)

    def new_seeds(self, guild_id: int | None = None) -> NewRunInputs:
        """Return seeds for a new run. With `guild_id`, it gets that server's shared terrain."""
        seeds = new_seeds(self._clock.unix(self._clock.now()), self._pace)
        return replace(seeds, terrain=self.server_terrain(guild_id)) if guild_id else seeds

    def season(self) -> int:
        return months.season_at(self._clock.unix(self._clock.now()))

    def server_terrain(self, guild_id: int) -> int:
        """Return the terrain seed that a server's members share this season."""
        return seasons.terrain_seed(guild_id, self.season())

    def at_death(self, turn: Turn[None], snapshot: bytes, fell_at: Millis) -> Turn[None]:
        """Return `turn` with its run replaced by a snapshot that was taken at a death."""
        save, _ = load_run(snapshot, self.content, self.new_seeds)
        game = Game(save, turn.game.profile, self.content)
        return replace(
            turn, game=game, clock_read_at=fell_at - self._clock.lead, summary=save.summary
        )

    def _lock(self, user_id: int) -> asyncio.Lock:
        return self._locks.setdefault(user_id, asyncio.Lock())

    async def _open(self, user_id: int, guild_id: int | None = None) -> OpenRun | None:
        stored = await runs.read(self._db, user_id, guild_id)
        if stored is None:
            return None
        now = await self._heartbeat.now()
        if parsed := self._cache.find(stored):
            run = OpenRun(stored, GameManager(Game(*parsed, self.content)), now)
        else:
            run = OpenRun.load(stored, self.content, self.new_seeds, now)
        run.catch_up(self._heartbeat.outages_since(run.row.caught_up_at))
        return run

    async def _start_first_run(self, user_id: int, guild_id: int | None) -> OpenRun:
        erased_at = await erasures.last_erased_at(self._db, user_id)
        seeds, now = self.new_seeds(guild_id), await self._heartbeat.now()
        manager = GameManager(new_run.make_game(Profile(), self.content, seeds))
        run = OpenRun(StoredPlayer.new(user_id, now), manager, now)
        run.news.first_run = True
        if erased_at:  # Erasing oneself must not refill one's watches (shifts at a server's fort).
            watches.start_after_erasure(run.game, erased_at, now, self._pace)
        return run

    async def _open_for_actor(self, actor: Actor) -> OpenRun:
        """Open or start the actor's run, and add writes that record their play in this server."""
        user_id, guild_id = actor.user_id, actor.guild_id
        in_flight = self._unread.in_flight(user_id)  # News that another reply is now showing.
        run = await self._open(user_id, guild_id) or await self._start_first_run(user_id, guild_id)
        if actor.request_id and run.has_applied(actor.request_id):
            raise NotApplied
        for key in in_flight:
            run.stored.unread.pop(key, None)
        run.public_name, run.is_in_server = actor.name or run.public_name, guild_id is not None
        if not guild_id:
            return run
        is_stale = (run.stored.member_checked_at or 0) < run.now - DAY_MS // 2
        if is_stale or run.stored.member_name != actor.member_name:
            run.writes += servers.record_member(user_id, guild_id, actor.member_name, run.now)
        if run.stored.member_last_day != (today := self._clock.date(run.now)):
            is_new = run.stored.member_name is None
            run.writes += attendance.play_writes(user_id, guild_id, today, is_new=is_new)
        if not run.stored.played_here_last:
            run.writes.append(bells.set_latest_server(user_id, guild_id))
        if run.stored.bell_server and bell.should_offer(run.game):
            run.game.profile.settings.bell, run.news.bell_offered = False, True  # Offer it once.
        return run

    async def _finish(
        self, actor: Actor, run: OpenRun, turn: Turn[Result], show_news: bool, acted: bool = False
    ) -> Turn[Result]:
        """Commit, if there is anything to store, and return the turn with what it should show."""
        game, could_warn = run.game, run.row.may_warn
        turn = replace(turn, lacks_bot=True) if actor.lacks_bot else turn
        if show_news:  # A player who sees the danger on screen needs no warning DM.
            run.row.may_warn = not status.is_in_peril(game)
        else:
            run.queue_due_notices()
        if run.stored.inbox_is_unopened and notice_kinds.expects_dms(game):
            self._prepare_dms(actor.user_id)
        if not acted and run.row.may_warn == could_warn and has_nothing_to_store(run):
            # Skip the commit: the next turn will simulate the same seconds with the same result.
            return replace(turn, summary=Summary(warnings=run.manager.take_summary().warnings))
        if actor.can_be_answered and not await actor.can_be_answered():
            raise NotApplied
        if show_news:
            summary, news, key = self._unread.take_all(run)
            warns = could_warn and not run.row.may_warn
            turn = replace(turn, summary=summary, news=news, unread_key=key, replaces_warning=warns)
        await self._commit(run)
        self._cache.put(actor.user_id, game, run.row.save, run.dumped_profile)
        self._unread.mark_in_flight(turn)
        return turn

    async def _commit(self, run: OpenRun) -> None:
        scores = await run.contest_scores.statements(self._db, self._clock, run.now)
        await self._db.write(*run.statements(), *scores)

    def _to_turn(
        self, run: OpenRun, result: Result, before: Forecast | None = None
    ) -> Turn[Result]:
        balance = watches.watch_balance(run.game, run.now, self._pace) if run.is_in_server else None
        return Turn(
            run.row.user_id,
            run.game,
            result,
            before or run.game.save.forecast,
            now=self._clock.unix(run.now),
            clock_read_at=run.clock_read_at() - self._clock.lead,
            bell=run.own_bell.bell,
            bell_can_ring=run.stored.bell_server is not None,
            watches_available=balance.held if balance else 0,
        )
