"""A player's own bell during their turn: ringing it, applying its answers, and ending it.

A turn is one transaction on a run (a playthrough). The digger, the player's character, may be about
to die while they are away. The bell is then a post that asks the server for help. Applying an
answer lowers the run's `carry`, the game milliseconds that are still to be simulated. The run's
clock stands still while that is negative.
"""

import secrets
import sqlite3
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import wraps
from typing import ParamSpec, TypeVar

from bot.clock import SECOND_MS, Millis
from bot.turns import timekeeping
from db import bells, posts
from db.bells import Bell, BellAnswer, BellOutcome
from db.runs import StoredPlayer
from db.writer import Statement
from game import bell as bell_rules
from game.core import Game
from game.state.events import Event, EventKind

Params = ParamSpec("Params")
Result = TypeVar("Result")

POST_KIND = "bell"


def retry_if_bell_answered(
    turn: Callable[Params, Awaitable[Result]],
) -> Callable[Params, Coroutine[None, None, Result]]:
    """Retry a turn whose commit failed because it ended a bell without seeing a new answer.

    That answer may have postponed the death. A bell takes few answers, so the retries are bounded.
    """

    @wraps(turn)
    async def with_retries(*args: Params.args, **kwargs: Params.kwargs) -> Result:
        while True:
            try:
                return await turn(*args, **kwargs)
            except sqlite3.IntegrityError as error:
                if str(error) != bells.ANSWERED_MEANWHILE:
                    raise

    return with_retries


class OwnBell:
    def __init__(self, stored: StoredPlayer, game: Game) -> None:
        self._row, self._rules = stored.run, game.content.bell
        self._game, self._guild_id = game, stored.bell_server
        self.bell = Bell.parse(stored.bell) if stored.bell else None  # The player's latest bell.
        self._was_ringing = self._is_ringing
        self._is_job_turn = False  # Set by `ring_if_due`.
        self._last_checked_at = self._row.caught_up_at

    @property
    def pending_answers(self) -> list[BellAnswer]:
        answers = self.bell.answers if self.bell else ()
        return sorted((each for each in answers if not each.is_taken), key=lambda each: each.at)

    def apply_answer(self, answer: BellAnswer) -> Statement:
        if self._is_for_this_digger and not self._game.run.is_dead:
            self._row.carry -= answer.seconds * SECOND_MS
        return bells.mark_answer_taken(answer.id)

    def cancel_delay_if_released(self, events: Iterable[Event]) -> None:
        if any(event.kind is EventKind.CLOCK_RELEASED for event in events):
            self._row.carry = max(0, self._row.carry)

    def update(self, now: Millis) -> list[Statement]:
        """End a ringing bell if it has an outcome, or else update its `falls_at`."""
        if self.bell is None or not self._is_ringing:
            return []
        if not (outcome := self._outcome(self.bell)):
            return self._update_unaided_death(self.bell, now)
        # `falls_at` is when the digger would have died with no answers.
        if outcome is BellOutcome.SAFE and self.bell.answers and (self.bell.falls_at or now) < now:
            outcome = BellOutcome.SAVED
            self._game.emit(EventKind.SAVED_BY_BELL, amount=len(self.bell.answers))
        self.bell = self.bell._replace(outcome=outcome)
        return [bells.end(self.bell.id, outcome)]

    def ring_if_due(self, now: Millis) -> list[Statement]:
        """Ring if death is near. Only jobs call this: a player who is present needs no bell."""
        game, run = self._game, self._game.run
        self._is_job_turn = True
        may_ring = not self._is_ringing and now >= self._cooldown_ends_at
        if not (may_ring and self._guild_id and bell_rules.is_due_to_ring(game)):
            return []
        self.bell = Bell(
            secrets.randbits(52),  # The id.
            self._row.user_id,
            self._guild_id,
            now,
            run.run_uuid,
            run.generation,
            run.digger_name,
            run.days_survived,
            game.save.forecast.cause or "",
            self._rules.max_answers,
            timekeeping.wall_time(self._row, game, game.save.forecast.death_at or 0),
        )
        return [*bells.ring(self.bell), posts.request(self._guild_id, POST_KIND, self.bell.id, 0)]

    def due_at(self, now: Millis) -> Millis | None:
        """Return when a job should next call `ring_if_due`, or None if it need not."""
        game = self._game
        if self._is_ringing or (moment := bell_rules.rings_at(game)) is None:
            return None
        is_overdue = moment <= game.save.clock.seconds
        at = now if is_overdue else timekeeping.wall_time(self._row, game, moment)
        # After a command, the player must be quiet for a while before they count as away.
        quiet = 0 if self._is_job_turn else self._real_ms(self._rules.quiet_seconds)
        at = max(at, self._cooldown_ends_at, now + quiet)
        if at <= now:  # This job's turn would have rung the bell if it had a server to ring in.
            return None
        return at

    def post_updates(self, now: Millis) -> list[Statement]:
        """Request an edit of the bell's post, since any turn may move the time that it shows."""
        bell = self.bell
        if not (self._was_ringing and bell and bell.guild_id):
            return []
        return [posts.request(bell.guild_id, POST_KIND, bell.id, now)]

    @property
    def _is_ringing(self) -> bool:
        return self.bell is not None and self.bell.outcome is None

    @property
    def _is_for_this_digger(self) -> bool:
        bell, run = self.bell, self._game.run
        rang_for = bell and (bell.run_uuid, bell.generation)
        return rang_for == (run.run_uuid, run.generation)

    @property
    def _cooldown_ends_at(self) -> Millis:
        return self.bell.at + self._real_ms(self._rules.cooldown_seconds) if self.bell else 0

    def _real_ms(self, game_seconds: int) -> Millis:
        return game_seconds * SECOND_MS // self._game.save.clock.pace

    def _update_unaided_death(self, bell: Bell, now: Millis) -> list[Statement]:
        """Recompute `falls_at`, unless that moment had already passed at the previous check."""
        checked_at, self._last_checked_at = self._last_checked_at, now
        if bell.falls_at and bell.falls_at < checked_at:
            return []
        delay = self._real_ms(sum(answer.seconds for answer in bell.answers))
        death_at = self._game.save.forecast.death_at or 0
        falls_at = timekeeping.wall_time(self._row, self._game, death_at) - delay
        self.bell = bell._replace(falls_at=falls_at)
        return [] if falls_at == bell.falls_at else [bells.set_falls_at(bell.id, falls_at)]

    def _outcome(self, bell: Bell) -> BellOutcome | None:
        game = self._game
        if not self._is_for_this_digger or game.save.refuge.is_sealed:
            return BellOutcome.SILENT
        if game.run.is_dead:
            return BellOutcome.FELL
        if game.save.clock.is_paused or not (game.profile.settings.bell and bell.can_be_posted):
            return BellOutcome.SILENT
        return None if bell_rules.is_due_to_ring(game) else BellOutcome.SAFE
