"""One run between its load and its commit, gathering all that the commit must write."""

import logging
from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.clock import SECOND_MS, Millis
from bot.turns import alarms, standings, timekeeping
from bot.turns.alarms import NoticeKind
from bot.turns.contests import Entries
from bot.turns.deeds import done
from bot.turns.news import NOTHING, News, add_unread
from bot.turns.ringing import Ringing
from db import boards, compression, deeds, notices, players, runs
from db.notices import Delivery, Notice
from db.runs import RunState, Stored
from db.uptime import Outage
from db.writer import Statement
from game import seasons
from game.content import Content
from game.core import Game
from game.idle import peril
from game.lifecycle.loading import dump_profile, dump_run, load_profile, load_run
from game.lifecycle.manager import GameManager
from game.state.events import Event
from game.state.profile import Profile
from game.state.run import Cause
from game.state.save import RunSeeds
from game.state.upgrades import is_from_first_release

Result = TypeVar("Result")

APPLIED_KEPT = 64

log = logging.getLogger(__name__)


class OpenRun:
    def __init__(self, stored: Stored, manager: GameManager, now: Millis) -> None:
        self.stored, self.row = stored, stored.run
        self.manager, self.game = manager, manager.game
        self.now = now
        self.public_name = stored.public_name
        self.has_hold = False
        """The player is visiting from one of our servers."""
        self.news = News()
        """What this turn has to tell, and has not yet stored."""
        self.writes: list[Statement] = []
        self.entries = Entries(self.row.user_id, self.game)
        self.ringing = Ringing(stored, self.game)
        self.forecast_renewed = False
        self.dumped_profile = stored.profile
        self._standing = manager.standing() if self.row.revision else None
        self._events_recorded, self._recorded_at = 0, self.row.caught_up_at
        self._came_due: list[NoticeKind] = []

    @classmethod
    def first(cls, user_id: int, content: Content, seeds: RunSeeds, now: Millis) -> "OpenRun":
        stored = Stored.new(user_id, now)
        run = cls(stored, GameManager.first_run(Profile(), content, seeds), now)
        run.news.first_run = True
        return run

    @classmethod
    def load(
        cls, stored: Stored, content: Content, spare: Callable[[], RunSeeds], now: Millis
    ) -> "OpenRun":
        """A damaged document opens with what can be kept, and its original is set aside."""
        document = compression.unpack(stored.run.save)
        save, broken_in_save = load_run(document, content, spare)
        profile, broken_in_profile = load_profile(stored.profile, content)
        if broken_in_profile and stored.is_private:  # Damage must not make a player public.
            profile.settings.private_replies = True
        run = cls(stored, GameManager(Game(save, profile, content)), now)
        run.news.game_has_grown = is_from_first_release(document) and not broken_in_save
        run._set_aside("run", broken_in_save, stored.run.save)
        run._set_aside("profile", broken_in_profile, stored.profile)
        return run

    def catch_up(self, outages: Sequence[Outage]) -> None:
        game = self.game
        rules_changed = game.save.rules_version != game.content.version or bool(self.news.broken)
        forecast_made_at, reminders = game.save.forecast.made_at, alarms.reminders(game)
        for answer in self.ringing.untaken:
            self._live_until(min(answer.at, self.now), outages, rules_changed=rules_changed)
            self.writes.append(self.ringing.take(answer))
            self.news.bell_answered = True
        self._live_until(self.now, outages, rules_changed=rules_changed)
        if rules_changed:
            game.save.rules_version = game.content.version
            self.manager.renew_forecast()
        else:
            self.manager.look()
        self.news.won_a_season = seasons.crown(game, self.stored.seasons_won)
        self.forecast_renewed = rules_changed or game.save.forecast.made_at != forecast_made_at
        self._record()
        self._came_due = [kind for kind, at in reminders.items() if at <= game.save.clock.seconds]

    def act(self, action: Callable[[Game], Result], *, is_setting: bool = False) -> Result:
        run_uuid = self.game.run.run_uuid
        result = self.manager.adjust(action) if is_setting else self.manager.act(action)
        if self.game.run.run_uuid != run_uuid:
            self.row.carry, self.row.may_warn = 0, True
        self._record()
        return result

    def raise_alarms(self) -> None:
        """For a turn that shows the player nothing: put what has come due in the outbox."""
        if not self.game.is_ticking:
            return
        in_peril = peril.is_in_peril(self.game)
        if in_peril and self.row.may_warn:
            self.notify(NoticeKind.WARNING)
        self.row.may_warn = not in_peril
        for kind in self._came_due:
            self.notify(kind)

    def notify(self, kind: NoticeKind) -> None:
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
        self.writes += notices.add(notice, dump_run(self.game.save) if is_death else None)

    def has_applied(self, key: int) -> bool:
        return key.to_bytes(8) in self.row.applied

    def mark_applied(self, key: int) -> None:
        self.row.applied = (self.row.applied + key.to_bytes(8))[-8 * APPLIED_KEPT :]

    def statements(self) -> list[Statement]:
        """The whole turn as one transaction."""
        row, game, user_id = self.row, self.game, self.row.user_id
        row.run_uuid, row.state = game.run.run_uuid, _state(game)
        row.save = compression.pack(dump_run(game.save))
        row.due_at = None
        if game.is_ticking:
            due_at = timekeeping.wall_time(row, game, alarms.next_alarm(row, game))
            row.due_at = max(min(due_at, self.ringing.due_at(self.now) or due_at), self.now + 1)
        statements = [runs.store(row), *self.writes, *self.ringing.retold(self.now)]

        profile, settings = dump_profile(game.profile), game.profile.settings
        self.dumped_profile = profile
        name = self.public_name if settings.named_globally else None
        if (profile, name) != (self.stored.profile, self.stored.public_name):
            private = settings.private_replies
            statements.append(players.store(user_id, profile, private=private, public_name=name))
        if self.news != NOTHING:
            statements.append(add_unread(user_id, self.news, key=f"untold {row.revision}"))
        bests = standings.new_bests([*game.new_scores, self.manager.standing()], self._standing)
        return statements + [boards.raise_best(user_id, self.now, best) for best in bests]

    def present_at(self) -> Millis:
        if self.row.fell_at is not None:
            return self.row.fell_at
        return timekeeping.wall_time(self.row, self.game, self.game.save.clock.seconds)

    def _live_until(self, end: Millis, outages: Sequence[Outage], *, rules_changed: bool) -> None:
        row, game = self.row, self.game
        outages = [gap for gap in outages if gap.began_at < end and gap.ended_at > row.caught_up_at]
        if not self.manager.is_running:
            row.caught_up_at, outages = max(row.caught_up_at, end), ()
        if (outages or rules_changed) and not (game.run.is_dead or game.run.tutorial_clock_frozen):
            self.news.add(timekeeping.hold(row, game, end, outages, rules_changed=rules_changed))
        timekeeping.catch_up(row, self.manager, end)

    def _record(self) -> None:
        """Called after the catch-up and again after the action, which may be a carry-on."""
        row, game = self.row, self.game
        self.writes += self.ringing.end_if_over(self.now)
        events = game.events[self._events_recorded :]
        self.ringing.heed(events)
        self.writes += [deeds.add(deed, self.now) for deed in done(row.user_id, game, events)]
        self.entries.note(events, self._moment_of)
        self._events_recorded, self._recorded_at = len(game.events), self.now
        if not game.run.is_dead:
            row.fell_at, row.state = None, _state(game)
        elif row.state != RunState.FALLEN:
            row.fell_at, row.state = row.fell_at or self.now, RunState.FALLEN
            if game.run.cause_of_death is not Cause.SEALED:
                self.notify(NoticeKind.DEATH)

    def _moment_of(self, event: Event) -> Millis:
        """Hours that were skipped in Black Hollow passed at the moment of the skip."""
        clock = self.game.save.clock
        ago = (clock.seconds - event.at) * SECOND_MS // clock.pace
        return min(max(self.present_at() - ago, self._recorded_at), self.now)

    def _set_aside(self, document: str, sections: Sequence[str], original: bytes) -> None:
        if sections:
            user_id, names = self.row.user_id, ", ".join(sections)
            log.warning("The %s of player %d is damaged in %r", document, user_id, names)
            self.writes.append(runs.set_aside(user_id, self.now, document, names, original))
            self.news.add(News(broken=list(sections)))
            self._standing = None


def _state(game: Game) -> RunState:
    if game.run.is_dead:
        return RunState.FALLEN
    return RunState.PAUSED if game.save.clock.is_paused else RunState.LIVING
