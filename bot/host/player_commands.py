"""Carries out the `mawbound player` commands, which the bot's operator (the host) types.

They run in whichever process has the database. A block is a ban. A digger is a player's character.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from bot.bans import Bans
from bot.clock import SECOND_MS, Clock, Millis
from bot.host.request_files import HostAnswer
from bot.turns.notice_kinds import NOTICE_KINDS
from bot.turns.open_run import OpenRun
from bot.turns.turn import Turn
from bot.turns.turns import Turns
from db import erasures, file, player_backups, players, runs
from db.boards import EVERYWHERE
from db.database import Database
from db.errors import Problem
from db.player_backups import PlayerBackup
from db.runs import StoredPlayer
from db.writer import NotSaved
from game.state.upgrades import NewerSave

Verb = Literal["show", "restore", "block", "unblock", "forget"]
Records = Mapping[str, Sequence[Mapping[str, object]]]  # A player's database rows, by topic.
MAX_NOTICES_LISTED = 5

log = logging.getLogger(__name__)


class Request(BaseModel, extra="forbid"):
    verb: Verb
    user_id: int
    backup: PlayerBackup | None = None  # Given for "restore" only.
    accept_damage: bool = False  # Whether to restore a backup whose damaged parts must be reset.


class PlayerCommands:
    def __init__(self, db: Database, clock: Clock, turns: Turns, bans: Bans) -> None:
        self._db, self._clock, self._turns, self._bans = db, clock, turns, bans

    async def answer(self, request_json: bytes) -> HostAnswer:
        """Carry out a JSON request. Errors become answers, so that the next request is served."""
        try:
            return HostAnswer(True, await self._dispatch(Request.model_validate_json(request_json)))
        except Problem as problem:
            return HostAnswer(False, str(problem))
        except ValidationError:
            cause = "The running bot is another version, and cannot read the request."
            return HostAnswer(False, f"{cause}\nNothing was changed. Restart it first.")
        except NewerSave as newer:
            return HostAnswer(False, f"{newer}\n{file.UPGRADE}")
        except NotSaved as error:
            return HostAnswer(False, f"Cannot save: {error}.\nNothing was changed. Check the disk.")
        except sqlite3.DatabaseError as error:
            return HostAnswer(False, str(file.to_problem(error, self._db.path)))
        except Exception as error:
            log.exception("A request from the command line failed")
            return HostAnswer(False, f"It failed with {error!r}.\nThe bot's log has the details.")

    async def _dispatch(self, request: Request) -> str:
        if request.backup:
            return await self._restore(request.backup, accept_damage=request.accept_damage)
        if request.verb == "forget":
            return await self._erase(request.user_id)
        if request.verb in ("block", "unblock"):
            return await self._set_banned(request.user_id, banned=request.verb == "block")
        return await self._show(request.user_id)

    async def _show(self, user_id: int) -> str:
        turn = await self._turns.peek(user_id)
        records = await players.rows_for_export(self._db, user_id)
        if turn is None and not (records["blocked_in"] or records["hidden_in"]):
            raise await self._unknown_player_error(user_id)
        return _player_report(user_id, turn, records)

    async def _set_banned(self, user_id: int, *, banned: bool) -> str:
        """Ban or unban a user. An erased user can be banned too, so erasing evades no ban."""
        was_banned = self._bans.scope_of(user_id, None) == EVERYWHERE
        is_known = was_banned or await runs.read(self._db, user_id)
        if not (is_known or await erasures.last_erased_at(self._db, user_id)):
            raise await self._unknown_player_error(user_id)
        if banned == was_banned:
            return f"Player {user_id} is {'already' if banned else 'not'} blocked by the host."
        await self._bans.set_banned(user_id, EVERYWHERE, banned=banned)
        log.info("The host %s player %d", "blocked" if banned else "unblocked", user_id)
        if banned:
            return f"Blocked player {user_id} everywhere. Their run's clock is not stopped."
        return f"Unblocked player {user_id}. A block by a server's own admins stays."

    async def _erase(self, user_id: int) -> str:
        if not await runs.read(self._db, user_id):
            raise await self._unknown_player_error(user_id)
        await self._turns.erase_player(user_id)
        log.info("The host erased a player")
        return f"Erased player {user_id}. Blocks and hidings stay, and backups expire as usual."

    async def _restore(self, backup: PlayerBackup, *, accept_damage: bool) -> str:
        user_id, kept = backup.user_id, list[Path]()

        async def check_and_back_up(run: OpenRun, current: StoredPlayer | None) -> None:
            await self._refuse_if_erased(backup, is_absent=current is None)
            if run.news.broken and not accept_damage:
                raise Problem(
                    f"In that backup, player {user_id} is damaged in {', '.join(run.news.broken)}.",
                    f"{file.CHOOSE_ANOTHER} If none is sound, add --accept-damage: the damaged "
                    "parts are then reset.",
                )
            if current:
                replaced = PlayerBackup.of(current, run.now)
                when = datetime.fromtimestamp(self._clock.unix(run.now), UTC)
                write = partial(player_backups.write_json, self._db.path, replaced, when)
                kept.append(await asyncio.to_thread(write))

        turn = await self._turns.restore(backup, check_and_back_up)
        log.info("The host restored player %d", user_id)
        lines = [f"Restored player {user_id} as of {_ms_text(backup.caught_up_at)}."]
        lines += [f"What it replaced is kept at {path}, which this command takes." for path in kept]
        return "\n".join([*lines, *_run_lines(turn)])

    async def _refuse_if_erased(self, backup: PlayerBackup, *, is_absent: bool) -> None:
        erased_at = await erasures.last_erased_at(self._db, backup.user_id)
        if erased_at is not None and backup.caught_up_at <= erased_at:
            raise Problem(
                f"Player {backup.user_id} was erased (`/data forget`) on {_ms_text(erased_at)}, "
                "after that backup.",
                "Nothing was changed. What a player has erased is not brought back.",
            )
        if is_absent and backup.taken_at < (await erasures.unrecorded_until(self._db) or 0):
            raise Problem(
                f"Player {backup.user_id} is in that backup and not in the database, so they may "
                "have used `/data forget` under 0.1.0, which kept no record of it.",
                "Nothing was changed. If they did not, the before-upgrade backup has them.",
            )

    async def _unknown_player_error(self, user_id: int) -> Problem:
        if (erased_at := await erasures.last_erased_at(self._db, user_id)) is not None:
            cause = f"There is no player {user_id}: they were erased on {_ms_text(erased_at)}."
            return Problem(cause, "Nothing was changed.")
        return Problem(
            f"There is no player {user_id} in {self._db.path}.",
            "Nothing was changed. In Discord's Developer Mode, a user's menu has Copy User ID.",
        )


def _time_text(unix_seconds: object) -> str:
    assert isinstance(unix_seconds, int)
    return f"{datetime.fromtimestamp(unix_seconds, UTC):%F %H:%M} UTC"


def _ms_text(unix_ms: Millis) -> str:
    return _time_text(unix_ms // SECOND_MS)


def _player_report(user_id: int, turn: Turn[None] | None, records: Records) -> str:
    banned_in = [row["guild_id"] or "every server" for row in records["blocked_in"]]
    damaged_at = [_time_text(row["at"]) for row in records["set_aside"]]
    lines = [
        f"Player {user_id}",
        *([*_run_lines(turn), *_settings_lines(turn, records)] if turn else ["Run: none"]),
        _listing("Servers", (f"{m['guild_id']} as {m['name']!r}" for m in records["memberships"])),
        _listing("Hidden in", (row["guild_id"] for row in records["hidden_in"])),
        _listing("Blocked in", banned_in),
        _listing("Damaged saves set aside", damaged_at),
        *(
            f"Notice: {notice['kind']} of {_time_text(notice['at'])}, {notice['delivery']}"
            for notice in records["notices"][-MAX_NOTICES_LISTED:]
        ),
    ]
    return "\n".join(lines)


def _run_lines(turn: Turn[None]) -> list[str]:
    """Describe a run. Names are quoted, so they cannot fake a line or control the terminal."""
    run, save = turn.game.run, turn.game.save
    calling, begun = run.calling or "no calling", _time_text(run.start_timestamp)
    return [
        f"Digger: {run.villager_name!r}, {calling}, generation {run.generation}",
        f"Run: day {run.days_survived:,}, pace {save.clock.pace}, begun {begun}",
        f"State: {_state_text(turn)}",
    ]


def _state_text(turn: Turn[None]) -> str:
    run, save = turn.game.run, turn.game.save
    if run.is_dead:
        return f"ended {_time_text(turn.unix(save.clock.seconds))} ({run.cause_of_death})"
    if save.clock.is_paused or run.tutorial_clock_frozen:
        return "alive, with the clock standing still"
    if save.forecast.death_at is None:
        return "alive, with no death in sight"
    return f"alive until {_time_text(turn.unix(save.forecast.death_at))} ({save.forecast.cause})"


def _settings_lines(turn: Turn[None], records: Records) -> list[str]:
    game, is_closed = turn.game, any(account["dms_closed"] for account in records["account"])
    wanted = _listing("DMs", (key for key, kind in NOTICE_KINDS.items() if kind.is_wanted(game)))
    return [
        f"Replies: {'private' if game.profile.settings.private_replies else 'public'}",
        f"{wanted} (but their DMs are closed to the bot)" if is_closed else wanted,
    ]


def _listing(label: str, items: Iterable[object]) -> str:
    return f"{label}: {', '.join(map(str, items)) or 'none'}"
