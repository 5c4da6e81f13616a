"""Keeps a restore from undoing a choice of privacy, a hiding or a block.

Where the backup and the database that it replaces differ, the more private of the two wins. The
backup keeps its schema, so that the version which wrote it can still open it. The SQL here must
therefore work on every released schema.
"""

import json
import sqlite3
from collections.abc import Iterator
from typing import Any, NamedTuple

from db import blocks, carried, file, servers
from db.writer import Statement

_BLOCKS = "blocks", "user_id, guild_id"
_PROFILE = "CAST(profile AS TEXT)"
_SETTINGS = f"""
    SELECT user_id, json_extract({_PROFILE}, '$.settings') FROM players
    WHERE iif(json_valid({_PROFILE}), json_type({_PROFILE}, '$.settings'), NULL) = 'object'
"""
_SET_SETTINGS = f"""
    UPDATE players SET profile = CAST(json_set({_PROFILE}, '$.settings', json(?2)) AS BLOB)
    WHERE user_id = ?1
"""
_SET_COLUMNS = """
    UPDATE players SET private = private OR ?2, public_name = iif(?3, public_name, NULL)
    WHERE user_id = ?1 AND (?2 > private OR ?3 < (public_name IS NOT NULL))
"""


class Choices(NamedTuple):
    settings: dict[int, str]
    """Each player's, as JSON."""
    players: list[tuple[int, bool, bool]]
    """A user's id, whether they are private, and whether the global board names them."""
    hidden: list[tuple[int, int]]
    blocked: list[tuple[int, int]]
    private_servers: list[tuple[int]]
    unnamed_servers: list[tuple[int]]


def read(present: sqlite3.Connection) -> Choices:
    def rows(columns: str, table: str, where: str = "true") -> list[Any]:
        return present.execute(f"SELECT {columns} FROM {table} WHERE {where}").fetchall()

    can_name = "named" in file.columns(present, "servers")
    return Choices(
        settings=dict(present.execute(_SETTINGS)),
        players=rows("user_id, private, public_name IS NOT NULL", "players"),
        hidden=rows("user_id, guild_id", "hidden"),
        blocked=carried.read(present, *_BLOCKS),
        private_servers=rows("guild_id", "servers", "private"),
        unnamed_servers=rows("guild_id", "servers", "NOT named") if can_name else [],
    )


def apply(choices: Choices, backup: sqlite3.Connection) -> None:
    for statement in _statements(choices, dict(backup.execute(_SETTINGS))):
        backup.execute(*statement)
    if file.columns(backup, "blocks"):
        for user_id, guild_id in choices.blocked:
            for statement in blocks.set_blocked(user_id, guild_id, blocked=True):
                backup.execute(*statement)
    else:
        carried.add(backup, *_BLOCKS, choices.blocked)
    if "named" in file.columns(backup, "servers"):
        unname = "UPDATE servers SET named = 0 WHERE guild_id = ?"
        backup.executemany(unname, choices.unnamed_servers)


def _statements(choices: Choices, old_settings: dict[int, str]) -> Iterator[Statement]:
    for user_id, present in choices.settings.items():
        if (older := old_settings.get(user_id, present)) != present:
            merged = _more_private(json.loads(older), json.loads(present))
            yield _SET_SETTINGS, (user_id, json.dumps(merged))
    yield from ((_SET_COLUMNS, player) for player in choices.players)
    for user_id, guild_id in choices.hidden:
        yield from servers.set_hidden(user_id, guild_id, hidden=True)
    for (guild_id,) in choices.private_servers:
        yield servers.set_private(guild_id, private=True)


def _more_private(older: dict[str, Any], present: dict[str, Any]) -> dict[str, Any]:
    """Every switch is more private when it is off, except `private_replies`."""
    is_private = bool(older.get("private_replies") or present.get("private_replies"))
    muted = [kind for kind, is_wanted in present.get("dms", {}).items() if not is_wanted]
    off = [name for name, value in present.items() if value is False]
    off += [f"{kind}_dm" for kind in muted]  # As 0.1.0 stored them.
    older |= {name: False for name in off if name in older}
    if "dms" in older:
        older["dms"] |= dict.fromkeys(muted, False)
    return older | {"private_replies": is_private}
