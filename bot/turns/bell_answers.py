"""Reading and answering another player's bell: a post that asks for help before a digger dies.

A digger is a player's character, and a run is their game. Each answer delays that death. Nothing
may lock two runs, so an answer is only a row, committed with the helper's own run. The ringer's run
applies it at its next turn (a locked transaction). Here that run is only read.
"""

from dataclasses import dataclass

from bot.clock import Clock, Millis
from bot.turns import own_bell
from bot.turns.turn import Turn
from bot.turns.turns import Turns
from db import bells, posts
from db.bells import Bell
from db.database import Database
from db.writer import Statement
from game.refusals import Reason, Refusal


@dataclass(frozen=True, slots=True)
class RingingBell:
    """A bell that is still ringing, with the ringer's run after all the answers so far."""

    bell: Bell
    turn: Turn[None]
    at: Millis  # When it was read. The digger was alive then, so an answer is dated to it.


class BellAnswers:
    def __init__(self, db: Database, clock: Clock, turns: Turns) -> None:
        self._db, self._clock, self._turns = db, clock, turns

    async def read_bell(self, bell_id: int, read_in: int | None) -> RingingBell | Bell | None:
        """Return a bell, with only the names that may be shown in the server `read_in`.

        A bell that has stopped is returned as its stored row, which may not have an outcome yet.
        """
        bell = await bells.read(self._db, bell_id, read_in)
        if bell is None or bell.outcome:
            return bell
        at, turn = self._clock.now(), await self._turns.peek(bell.user_id, read_in)
        if turn and turn.bell and turn.bell.id == bell_id and not turn.bell.outcome:
            return RingingBell(turn.bell, turn, at)
        return bell

    async def require_answerable(
        self, bell_id: int, user_id: int, guild_id: int | None
    ) -> RingingBell:
        """Return the ringing bell, or raise a `Refusal` if this member may not answer it."""
        ringing = await self.read_bell(bell_id, guild_id)
        if not isinstance(ringing, RingingBell) or ringing.bell.guild_id != guild_id:
            raise Refusal(Reason.BELL_OVER)
        bell = ringing.bell
        if bell.user_id == user_id:
            raise Refusal(Reason.OWN_BELL)
        if any(answer.user_id == user_id for answer in bell.answers):
            raise Refusal(Reason.BELL_ANSWERED)
        if len(bell.answers) >= bell.max_answers:
            raise Refusal(Reason.BELL_FULL, need=bell.max_answers)
        return ringing

    def answer_writes(self, ringing: RingingBell, user_id: int) -> list[Statement]:
        """Return the writes that record an answer, to be committed with the helper's run."""
        bell, seconds = ringing.bell, self._turns.content.bell.delay_seconds
        return [
            bells.add_answer(bell.id, user_id, ringing.at, seconds),
            posts.request(bell.guild_id or 0, own_bell.POST_KIND, bell.id, at=0),  # Edit it now.
        ]
