"""Asks the running bot about a player, or with none running takes the same turn itself."""

import asyncio
from pathlib import Path

from bot.blocks import Blocks
from bot.clock import Clock
from bot.heartbeat import Heartbeat
from bot.host import desk
from bot.host.players import Players, Request, Verb
from bot.settings import Settings
from bot.turns.turns import Turns
from db import copies, file
from db.database import open_database
from db.problem import Problem
from game.content import load_content


def ask(
    settings: Settings,
    verb: Verb,
    user_id: int,
    backup: Path | None = None,
    *,
    accept_damage: bool = False,
) -> desk.Answer:
    if backup and backup.exists() and backup.resolve() == settings.database:
        raise Problem(f"{backup} is the database itself.", file.CHOOSE_ANOTHER)
    copy = copies.read(backup, user_id, accept_damage=accept_damage) if backup else None
    request = Request(verb=verb, user_id=user_id, backup=copy, accept_damage=accept_damage)
    asked = request.model_dump_json().encode()
    return desk.ask(settings.database, asked) or asyncio.run(_answer_alone(settings, asked))


async def _answer_alone(settings: Settings, asked: bytes) -> desk.Answer:
    _check_is_current(settings.database)
    async with open_database(settings.database) as db:
        heartbeat, blocks = Heartbeat(db, Clock(), live=False), Blocks(db)
        await blocks.load()
        await heartbeat.load()
        heartbeat.count_the_silence()
        turns = Turns(db, load_content(), heartbeat, settings.pace)
        return await Players(db, heartbeat.clock, turns, blocks).answer(asked)


def _check_is_current(database: Path) -> None:
    """Opening it would create or upgrade it, which a mistyped id should not."""
    with file.opened(database) as connection:
        if file.schema_version(connection, database) < len(file.MIGRATIONS):
            raise Problem(
                f"{database} is from an earlier version.",
                "Nothing was changed. Start `mawbound run` once, which upgrades it.",
            )
