"""A bell as other members meet it. The ringer's run is only peeked at, and never locked."""

from dataclasses import dataclass

from bot.clock import Clock, Millis
from bot.turns import ringing
from bot.turns.turn import Turn
from bot.turns.turns import Turns
from db import bells, posts
from db.bells import Bell
from db.database import Database
from db.writer import Statement
from game.refusals import Reason, Refusal


@dataclass(frozen=True, slots=True)
class Call:
    """A bell that rings, and the ringer's run with every answer so far."""

    bell: Bell
    turn: Turn[None]
    at: Millis
    """The digger was alive then, so an answer of this date comes before the death."""


class Belfry:
    def __init__(self, db: Database, clock: Clock, turns: Turns) -> None:
        self._db, self._clock, self._turns = db, clock, turns

    async def listen(self, bell_id: int, read_in: int | None) -> Call | Bell | None:
        """The bell, with the names that may be shown in the server `read_in`.

        One that has stopped ringing comes as it is stored, which may not yet say how it ended.
        """
        bell = await bells.read(self._db, bell_id, read_in)
        if bell is None or bell.outcome:
            return bell
        at, turn = self._clock.now(), await self._turns.peek(bell.user_id, read_in)
        if turn and turn.bell and turn.bell.id == bell_id and not turn.bell.outcome:
            return Call(turn.bell, turn, at)
        return bell

    async def call_for(self, bell_id: int, user_id: int, guild_id: int | None) -> Call:
        """Refuses a member who cannot answer it."""
        call = await self.listen(bell_id, guild_id)
        if not isinstance(call, Call) or call.bell.guild_id != guild_id:
            raise Refusal(Reason.BELL_OVER)
        bell = call.bell
        if bell.user_id == user_id:
            raise Refusal(Reason.OWN_BELL)
        if any(answer.user_id == user_id for answer in bell.answers):
            raise Refusal(Reason.BELL_ANSWERED)
        if len(bell.answers) >= bell.room:
            raise Refusal(Reason.BELL_FULL, need=bell.room)
        return call

    def sent(self, call: Call, user_id: int) -> list[Statement]:
        """What an answer commits with its player's run."""
        bell, seconds = call.bell, self._turns.content.bell.hold_seconds
        return [
            bells.answer(bell.id, user_id, call.at, seconds),
            posts.request(bell.guild_id or 0, ringing.POST, bell.id, 0),
        ]
