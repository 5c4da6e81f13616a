"""Carries out a `mawbound player` request.

Only one process may write to the database. So the request is passed to the running bot, and only if
no bot is running does this process open the database and handle it.
"""

import asyncio
from pathlib import Path

from bot.bans import Bans
from bot.clock import Clock
from bot.heartbeat import Heartbeat
from bot.host import request_files
from bot.host.player_commands import PlayerCommands, Request, Verb
from bot.settings import Settings, load_settings
from bot.turns.turns import Turns
from db import file, player_backups
from db.database import open_database
from db.errors import Problem
from game.content import load_content


def carry_out(
    verb: Verb, user_id: int, backup: Path | None, *, accept_damage: bool
) -> request_files.HostAnswer:
    """A restore reads `backup`. `accept_damage` skips its checksum and resets any damaged parts."""
    settings = load_settings()
    if backup and backup.exists() and backup.resolve() == settings.database:
        raise Problem(f"{backup} is the database itself.", file.CHOOSE_ANOTHER)
    saved = player_backups.read(backup, user_id, accept_damage=accept_damage) if backup else None
    request = Request(verb=verb, user_id=user_id, backup=saved, accept_damage=accept_damage)
    payload = request.model_dump_json().encode()
    answer = request_files.ask(settings.database, payload)
    return answer or asyncio.run(_handle_without_bot(settings, payload))


async def _handle_without_bot(settings: Settings, payload: bytes) -> request_files.HostAnswer:
    _check_schema_is_current(settings.database)
    async with open_database(settings.database) as db:
        heartbeat, bans = Heartbeat(db, Clock(), live=False), Bans(db)
        await bans.load()
        await heartbeat.load()
        heartbeat.assume_outage_until_now()  # The bot's downtime must not count against a player.
        turns = Turns(db, load_content(), heartbeat, settings.pace)
        return await PlayerCommands(db, heartbeat.clock, turns, bans).answer(payload)


def _check_schema_is_current(database: Path) -> None:
    """Refuse an old database, as opening upgrades it. `file` refuses a missing or newer one."""
    with file.opened(database) as connection:
        if file.schema_version(connection, database) < len(file.MIGRATIONS):
            raise Problem(
                f"{database} is from an earlier version.",
                "Nothing was changed. Start `mawbound run` once, which upgrades it.",
            )
