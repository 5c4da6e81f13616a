"""What `mawbound player` does, in whichever process holds the database."""

import asyncio
import logging
import sqlite3
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from bot.blocks import Blocks
from bot.clock import SECOND_MS, Clock, Millis
from bot.host import report
from bot.host.desk import Answer
from bot.turns.open_run import OpenRun
from bot.turns.turns import Turns
from db import copies, file, forgotten, players, runs
from db.boards import EVERYWHERE
from db.copies import Copy
from db.database import Database
from db.problem import Problem
from db.runs import Stored
from db.writer import NotSaved
from game.state.upgrades import NewerSave

Verb = Literal["show", "restore", "block", "unblock", "forget"]

log = logging.getLogger(__name__)


class Request(BaseModel, extra="forbid"):
    verb: Verb
    user_id: int
    backup: Copy | None = None
    accept_damage: bool = False


class Players:
    def __init__(self, db: Database, clock: Clock, turns: Turns, blocks: Blocks) -> None:
        self._db, self._clock, self._turns, self._blocks = db, clock, turns, blocks

    async def answer(self, asked: bytes) -> Answer:
        """Never raises: a bad request must not end the serving of the next."""
        try:
            return Answer(True, await self._do(Request.model_validate_json(asked)))
        except Problem as problem:
            return Answer(False, str(problem))
        except ValidationError:
            cause = "The running bot is another version, and cannot read the request."
            return Answer(False, f"{cause}\nNothing was changed. Restart it first.")
        except NewerSave as newer:
            return Answer(False, f"{newer}\n{file.UPGRADE}")
        except NotSaved as error:
            return Answer(False, f"Cannot save: {error}.\nNothing was changed. Check the disk.")
        except sqlite3.DatabaseError as error:
            return Answer(False, str(file.explained(error, self._db.path)))
        except Exception as error:
            log.exception("A request from the command line failed")
            return Answer(False, f"It failed with {error!r}.\nThe bot's log has the details.")

    async def _do(self, request: Request) -> str:
        if request.backup:
            return await self._restore(request.backup, accept_damage=request.accept_damage)
        if request.verb == "forget":
            return await self._forget(request.user_id)
        if request.verb in ("block", "unblock"):
            return await self._set_blocked(request.user_id, blocked=request.verb == "block")
        return await self._show(request.user_id)

    async def _show(self, user_id: int) -> str:
        turn, records = await self._turns.peek(user_id), await players.records(self._db, user_id)
        if turn is None and not (records["blocked_in"] or records["hidden_in"]):
            raise await self._unknown(user_id)
        return report.player(user_id, turn, records)

    async def _set_blocked(self, user_id: int, *, blocked: bool) -> str:
        """One who has erased their data can be blocked, or erasing would be the way round it."""
        db = self._db
        was_blocked = self._blocks.scope_of(user_id, None) == EVERYWHERE
        if not (was_blocked or await runs.read(db, user_id) or await forgotten.at(db, user_id)):
            raise await self._unknown(user_id)
        if blocked == was_blocked:
            return f"Player {user_id} is {'already' if blocked else 'not'} blocked by the host."
        await self._blocks.change(user_id, EVERYWHERE, blocked=blocked)
        log.info("The host %s player %d", "blocked" if blocked else "unblocked", user_id)
        if blocked:
            return f"Blocked player {user_id} everywhere. Their run's clock is not stopped."
        return f"Unblocked player {user_id}. A block by a server's own admins stays."

    async def _forget(self, user_id: int) -> str:
        if not await runs.read(self._db, user_id):
            raise await self._unknown(user_id)
        await self._turns.forget(user_id)
        log.info("The host erased a player")
        return f"Erased player {user_id}. Blocks and hidings stay, and backups expire as usual."

    async def _restore(self, copy: Copy, *, accept_damage: bool) -> str:
        user_id, kept = copy.user_id, list[Path]()

        async def check_and_keep(run: OpenRun, present: Stored | None) -> None:
            await self._refuse_if_forgotten(copy, is_absent=present is None)
            if run.news.broken and not accept_damage:
                raise Problem(
                    f"In that backup, player {user_id} is damaged in {', '.join(run.news.broken)}.",
                    f"{file.CHOOSE_ANOTHER} If none is sound, add --accept-damage: the damaged "
                    "parts are then reset.",
                )
            if present:
                replaced = Copy.of(present, run.now)
                when = datetime.fromtimestamp(self._clock.unix(run.now), UTC)
                kept.append(await asyncio.to_thread(copies.keep, self._db.path, replaced, when))

        turn = await self._turns.restore(copy, check_and_keep)
        log.info("The host restored player %d", user_id)
        lines = [f"Restored player {user_id} as of {self._when(copy.caught_up_at)}."]
        lines += [f"What it replaced is kept at {path}, which this command takes." for path in kept]
        return "\n".join([*lines, *report.run(turn)])

    async def _refuse_if_forgotten(self, copy: Copy, *, is_absent: bool) -> None:
        erased_at = await forgotten.at(self._db, copy.user_id)
        if erased_at is not None and copy.caught_up_at <= erased_at:
            raise Problem(
                f"Player {copy.user_id} was erased (`/data forget`) on {self._when(erased_at)}, "
                "after that backup.",
                "Nothing was changed. What a player has erased is not brought back.",
            )
        if is_absent and copy.taken_at < (await forgotten.unrecorded_until(self._db) or 0):
            raise Problem(
                f"Player {copy.user_id} is in that backup and not in the database, so they may "
                "have used `/data forget` under 0.1.0, which kept no record of it.",
                "Nothing was changed. If they did not, the before-upgrade backup has them.",
            )

    async def _unknown(self, user_id: int) -> Problem:
        if (erased_at := await forgotten.at(self._db, user_id)) is not None:
            cause = f"There is no player {user_id}: they were erased on {self._when(erased_at)}."
            return Problem(cause, "Nothing was changed.")
        return Problem(
            f"There is no player {user_id} in {self._db.path}.",
            "Nothing was changed. In Discord's Developer Mode, a user's menu has Copy User ID.",
        )

    def _when(self, moment: Millis) -> str:
        return report.when(moment // SECOND_MS)
