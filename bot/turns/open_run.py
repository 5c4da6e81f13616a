"""One player's run (their game) during a turn (a locked transaction), from load to commit.

A turn has many side effects: notices (DMs), deeds for the server's news post, board scores, and the
bell (a call for help). `OpenRun` collects them as statements, which are committed with the run.
"""

import logging
from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.clock import SECOND_MS, Millis
from bot.turns import board_scores, grace, notice_kinds, timekeeping
from bot.turns.deeds import deeds_from_events
from bot.turns.news import NO_NEWS, News, add_unread
from bot.turns.notice_kinds import NoticeKind
from bot.turns.own_bell import OwnBell
from db import boards, chronicles, compression, notices, players, runs
from db.notices import Delivery, Notice
from db.runs import RunState, StoredPlayer
from db.uptime import Outage
from db.writer import Statement
from game import seasons
from game.content import Content
from game.core import Game
from game.idle import status
from game.lifecycle.loading import load_profile, load_run
from game.lifecycle.manager import GameManager
from game.state.codec import PROFILE, SAVE
from game.state.events import Event
from game.state.run import Cause
from game.state.save import NewRunInputs
from game.state.upgrades import is_from_first_release
from game.systems.digger import records

Result = TypeVar("Result")

APPLIED_IDS_KEPT = 64  # `RunRow.applied` packs this many recent request ids, at 8 bytes each.

log = logging.getLogger(__name__)


class OpenRun:
    def __init__(self, stored: StoredPlayer, manager: GameManager, now: Millis) -> None:
        self.stored, self.row = stored, stored.run
        self.manager, self.game = manager, manager.game
        self.now = now
        self.public_name = stored.public_name
        self.is_in_server = False  # The command came from a server that has installed the bot.
        self.news = News()  # Found by this turn, and not yet stored.
        self.writes: list[Statement] = []
        self.contest_scores = board_scores.ContestScores(self.row.user_id, self.game)
        self.own_bell = OwnBell(stored, self.game)
        self.forecast_renewed = False
        self.dumped_profile = stored.profile  # `statements` updates this, for the cache.
        # The score that the boards already have. With None, every board is written.
        self._score_before = records.score_of(self.game) if self.row.revision else None
        self._events_recorded, self._recorded_at = 0, self.row.caught_up_at
        self._due_reminders: list[NoticeKind] = []

    @classmethod
    def load(
        cls,
        stored: StoredPlayer,
        content: Content,
        fallback_seeds: Callable[[], NewRunInputs],
        now: Millis,
    ) -> "OpenRun":
        """Parse a stored run. Damaged sections are reset, and the original bytes are kept."""
        document = compression.unpack(stored.run.save)
        save, save_damage = load_run(document, content, fallback_seeds)
        profile, profile_damage = load_profile(stored.profile, content)
        if profile_damage and stored.is_private:  # Damage must not make a player public.
            profile.settings.private_replies = True
        run = cls(stored, GameManager(Game(save, profile, content)), now)
        run.news.game_has_grown = is_from_first_release(document) and not save_damage
        run.news.notes, save.notes = save.notes, []
        run._record_damage("run", save_damage, stored.run.save)
        run._record_damage("profile", profile_damage, stored.profile)
        return run

    def catch_up(self, outages: Sequence[Outage]) -> None:
        """Simulate the time up to `now`, renew the forecast if needed, and record what happened."""
        game = self.game
        # A repaired save counts as a change of rules, since both can move the time of death.
        rules_changed = game.save.rules_version != game.content.version or bool(self.news.broken)
        forecast_made_at = game.save.forecast.made_at
        reminders = notice_kinds.upcoming_reminders(game)
        # Each answer to the bell delays the clock from the moment at which it was given.
        for answer in self.own_bell.pending_answers:
            self._simulate_to(min(answer.at, self.now), outages, rules_changed=rules_changed)
            self.writes.append(self.own_bell.apply_answer(answer))
            self.news.bell_answered = True
        self._simulate_to(self.now, outages, rules_changed=rules_changed)
        if rules_changed:
            game.save.rules_version = game.content.version
            self.manager.renew_forecast()
        else:
            self.manager.renew_stale_forecast()
        self.news.won_a_season = seasons.record_wins(game, self.stored.seasons_won)
        self.forecast_renewed = rules_changed or game.save.forecast.made_at != forecast_made_at
        self._record_events()
        game_now = game.save.clock.seconds
        self._due_reminders = [kind for kind, at in reminders.items() if at <= game_now]

    def act(self, action: Callable[[Game], Result], *, is_setting: bool = False) -> Result:
        """Apply the action. `is_setting` promises that it cannot change the forecast of death."""
        run_uuid = self.game.run.run_uuid
        result = self.manager.change_settings(action) if is_setting else self.manager.act(action)
        if self.game.run.run_uuid != run_uuid:
            self.row.carry, self.row.may_warn = 0, True  # The action began a new run.
        self._record_events()
        return result

    def queue_due_notices(self) -> None:
        """Queue the warning and reminders that are due. A turn that shows the news skips this."""
        if not self.game.is_ticking:
            return
        in_peril = status.is_in_peril(self.game)
        if in_peril and self.row.may_warn:
            self.queue_notice(NoticeKind.WARNING)
        self.row.may_warn = not in_peril  # One warning for each time that death comes near.
        for kind in self._due_reminders:
            self.queue_notice(kind)

    def queue_notice(self, kind: NoticeKind) -> None:
        run, is_death = self.game.run, kind is NoticeKind.DEATH
        notice = Notice(
            self.row.user_id,
            kind.key,
            self.row.fell_at or self.now,
            run.run_uuid,
            run.generation,
            run.villager_name,
            run.days_survived,
            run.cause_of_death if is_death else self.game.save.forecast.cause,
            Delivery.PENDING if kind.is_wanted(self.game) else Delivery.MUTED,
        )
        self.writes += notices.add(notice, SAVE.dump(self.game.save) if is_death else None)

    def has_applied(self, request_id: int) -> bool:
        return request_id.to_bytes(8) in self.row.applied

    def mark_applied(self, request_id: int) -> None:
        self.row.applied = (self.row.applied + request_id.to_bytes(8))[-8 * APPLIED_IDS_KEPT :]

    def statements(self) -> list[Statement]:
        """Return all the writes of the turn, to be committed as one transaction."""
        row, game, user_id = self.row, self.game, self.row.user_id
        row.run_uuid, row.state = game.run.run_uuid, _run_state(game)
        row.save = compression.pack(SAVE.dump(game.save))
        row.due_at = None
        if game.is_ticking:
            due_at = timekeeping.wall_time(row, game, notice_kinds.next_due_at(row, game))
            bell_due_at = self.own_bell.due_at(self.now) or due_at
            row.due_at = max(min(due_at, bell_due_at), self.now + 1)
        statements = [runs.store(row), *self.writes, *self.own_bell.post_updates(self.now)]

        profile = self.dumped_profile = PROFILE.dump(game.profile)
        settings = game.profile.settings
        name = self.public_name if settings.named_globally else None
        if (profile, name) != (self.stored.profile, self.stored.public_name):
            private = settings.private_replies
            statements.append(players.store(user_id, profile, private=private, public_name=name))
        if self.news != NO_NEWS:
            statements.append(add_unread(user_id, self.news, key=f"untold {row.revision}"))
        scores = [*game.new_scores, records.score_of(game)]
        bests = board_scores.changed_bests(scores, self._score_before)
        return statements + [boards.record_best(user_id, self.now, best) for best in bests]

    def clock_read_at(self) -> Millis:
        """Return the real time that matches the present reading of the run's clock."""
        if self.row.fell_at is not None:
            return self.row.fell_at
        return timekeeping.wall_time(self.row, self.game, self.game.save.clock.seconds)

    def _simulate_to(self, end: Millis, outages: Sequence[Outage], *, rules_changed: bool) -> None:
        row, game = self.row, self.game
        outages = [gap for gap in outages if gap.began_at < end and gap.ended_at > row.caught_up_at]
        if not self.manager.is_running:
            row.caught_up_at, outages = max(row.caught_up_at, end), ()
        if (outages or rules_changed) and not (game.run.is_dead or game.run.tutorial_clock_frozen):
            self.news.add(grace.delay_clock(row, game, end, outages, rules_changed=rules_changed))
        timekeeping.catch_up(row, self.manager, end)

    def _record_events(self) -> None:
        """Record new events. Call it before and after an action, which may replace the digger."""
        row, game = self.row, self.game
        self.writes += self.own_bell.update(self.now)
        events = game.events[self._events_recorded :]
        self.own_bell.cancel_delay_if_released(events)
        for deed in deeds_from_events(row.user_id, game, events):
            self.writes.append(chronicles.add_deed(deed, self.now))
        self.contest_scores.collect(events, self._time_of)
        self._events_recorded, self._recorded_at = len(game.events), self.now
        if not game.run.is_dead:
            row.fell_at, row.state = None, _run_state(game)
        elif row.state != RunState.FALLEN:
            row.fell_at, row.state = row.fell_at or self.now, RunState.FALLEN
            if game.run.cause_of_death is not Cause.SEALED:  # The player chose that ending.
                self.queue_notice(NoticeKind.DEATH)

    def _time_of(self, event: Event) -> Millis:
        """Return an event's real time. Events in skipped game hours are dated to the skip."""
        clock = self.game.save.clock
        ago = (clock.seconds - event.at) * SECOND_MS // clock.pace
        return min(max(self.clock_read_at() - ago, self._recorded_at), self.now)

    def _record_damage(self, document: str, sections: Sequence[str], original: bytes) -> None:
        if sections:
            user_id, names = self.row.user_id, ", ".join(sections)
            log.warning("The %s of player %d is damaged in %r", document, user_id, names)
            self.writes.append(runs.set_aside(user_id, self.now, document, names, original))
            self.news.add(News(broken=list(sections)))
            self._score_before = None


def _run_state(game: Game) -> RunState:
    if game.run.is_dead:
        return RunState.FALLEN
    return RunState.PAUSED if game.save.clock.is_paused else RunState.LIVING
