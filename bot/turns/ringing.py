"""A player's own bell, within their turn: ringing it, taking its answers, and ending it."""

import secrets
import sqlite3
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import wraps
from typing import ParamSpec, TypeVar

from bot.clock import SECOND_MS, Millis
from bot.turns import timekeeping
from db import bells, posts
from db.bells import Answer, Bell, Outcome
from db.runs import RunRow, Stored
from db.writer import Statement
from game import bell as rules
from game.core import Game
from game.state.events import Event, Happened

Given = ParamSpec("Given")
Result = TypeVar("Result")

POST = "bell"


def again_if_answered(
    turn: Callable[Given, Awaitable[Result]],
) -> Callable[Given, Coroutine[None, None, Result]]:
    """A turn that ends a bell is not stored if an answer came after its read, and is taken anew.

    That answer may have put off the very death that it found. A bell's room bounds the tries.
    """

    @wraps(turn)
    async def taken(*args: Given.args, **kwargs: Given.kwargs) -> Result:
        while True:
            try:
                return await turn(*args, **kwargs)
            except sqlite3.IntegrityError as error:
                if str(error) != bells.ANSWERED_MEANWHILE:
                    raise

    return taken


class Ringing:
    def __init__(self, stored: Stored, game: Game) -> None:
        self._row: RunRow = stored.run
        self._game, self._server = game, stored.bell_server
        self.bell = Bell.parse(stored.bell) if stored.bell else None
        """The latest, as this turn leaves it."""
        self._was_ringing = self._is_ringing
        self._may_ring_now = False
        self._seen_at = self._row.caught_up_at

    @property
    def untaken(self) -> list[Answer]:
        """In order of time. Each comes between two stretches of the catch-up."""
        answers = self.bell.answers if self.bell else ()
        return sorted((each for each in answers if not each.is_taken), key=lambda each: each.at)

    def take(self, answer: Answer) -> Statement:
        if self._is_for_this_digger and not self._game.run.is_dead:
            self._row.carry -= answer.seconds * SECOND_MS
        return bells.take(answer.id)

    def heed(self, events: Iterable[Event]) -> None:
        if any(event.kind is Happened.CLOCK_RELEASED for event in events):
            self._row.carry = max(0, self._row.carry)

    def end_if_over(self, now: Millis) -> list[Statement]:
        if self.bell is None or not self._is_ringing:
            return []
        if not (outcome := self._outcome(self.bell)):
            return self._reckon(self.bell, now)
        if outcome is Outcome.SAFE and self.bell.answers and (self.bell.falls_at or now) < now:
            outcome = Outcome.SAVED
            self._game.emit(Happened.SAVED_BY_BELL, amount=len(self.bell.answers))
        self.bell = self.bell._replace(outcome=outcome)
        return [bells.end(self.bell.id, outcome)]

    def ring_if_due(self, now: Millis) -> list[Statement]:
        """For a job's turn. A player who is at the game needs no calling back."""
        game, run, self._may_ring_now = self._game, self._game.run, True
        if not (self._server and rules.has_cause(game)) or self._is_ringing:
            return []
        if now < self._rested_at:
            return []
        self.bell = Bell(
            secrets.randbits(52),
            self._row.user_id,
            self._server,
            now,
            run.run_uuid,
            run.generation,
            run.digger_name,
            run.days_survived,
            game.save.forecast.cause or "",
            game.content.bell.answers,
            timekeeping.wall_time(self._row, game, game.save.forecast.death_at or 0),
        )
        return [*bells.ring(self.bell), posts.request(self._server, POST, self.bell.id, 0)]

    def due_at(self, now: Millis) -> Millis | None:
        """When a job should look whether to ring."""
        game = self._game
        if self._is_ringing or (moment := rules.rings_at(game)) is None:
            return None
        has_come = moment <= game.save.clock.seconds
        at = now if has_come else timekeeping.wall_time(self._row, game, moment)
        quiet = 0 if self._may_ring_now else self._real(game.content.bell.quiet_seconds)
        at = max(at, self._rested_at, now + quiet)
        return at if at > now else None  # It had nowhere to ring.

    def retold(self, now: Millis) -> list[Statement]:
        """Any turn may have moved the time that the post tells."""
        bell = self.bell
        if not (self._was_ringing and bell and bell.guild_id):
            return []
        return [posts.request(bell.guild_id, POST, bell.id, now)]

    @property
    def _is_ringing(self) -> bool:
        return self.bell is not None and self.bell.outcome is None

    @property
    def _is_for_this_digger(self) -> bool:
        bell, run = self.bell, self._game.run
        rang_for = bell and (bell.run_uuid, bell.generation)
        return rang_for == (run.run_uuid, run.generation)

    @property
    def _rested_at(self) -> Millis:
        return self.bell.at + self._real(self._game.content.bell.rest_seconds) if self.bell else 0

    def _real(self, game_seconds: int) -> Millis:
        return game_seconds * SECOND_MS // self._game.save.clock.pace

    def _reckon(self, bell: Bell, now: Millis) -> list[Statement]:
        """Keep `falls_at` true through actions and outages, until a turn finds it passed."""
        seen_at, self._seen_at = self._seen_at, now
        if bell.falls_at and bell.falls_at < seen_at:
            return []
        bought = self._real(sum(answer.seconds for answer in bell.answers))
        death_at = self._game.save.forecast.death_at or 0
        falls_at = timekeeping.wall_time(self._row, self._game, death_at) - bought
        self.bell = bell._replace(falls_at=falls_at)
        return [] if falls_at == bell.falls_at else [bells.put_off(bell.id, falls_at)]

    def _outcome(self, bell: Bell) -> Outcome | None:
        game = self._game
        if not self._is_for_this_digger or game.save.refuge.is_sealed:
            return Outcome.SILENT
        if game.run.is_dead:
            return Outcome.FELL
        if game.save.clock.is_paused or not (game.profile.settings.bell and bell.is_heard):
            return Outcome.SILENT
        return None if rules.has_cause(game) else Outcome.SAFE
