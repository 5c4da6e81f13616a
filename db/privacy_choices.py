"""Stops a restore from undoing a privacy setting, a ban, or an admin's hiding of a player.

Where the backup and the `present` database that it replaces differ, the more private one wins. The
backup is not migrated, so the SQL here must work on every released schema.
"""

import json
import sqlite3
from typing import Any, NamedTuple

from db import bans, carried, file, servers

_BANS = "blocks", "user_id, guild_id"  # The table of bans, and its columns.
_PROFILE = "CAST(profile AS TEXT)"
_SETTINGS = f"""
    SELECT user_id, json_extract({_PROFILE}, '$.settings') AS settings FROM players
    WHERE iif(json_valid({_PROFILE}), json_type({_PROFILE}, '$.settings'), NULL) = 'object'
"""
_SET_SETTINGS = f"""
    UPDATE players SET profile = CAST(json_set({_PROFILE}, '$.settings', json(?2)) AS BLOB)
    WHERE user_id = ?1
"""
_MAKE_MORE_PRIVATE = """
    UPDATE players
    SET private = private OR :private, public_name = iif(:has_public_name, public_name, NULL)
    WHERE user_id = :user_id
        AND (:private > private OR :has_public_name < (public_name IS NOT NULL))
"""


class Choices(NamedTuple):
    settings: dict[int, str]  # Each player's settings as JSON, by user id.
    players: list[sqlite3.Row]  # Whether each has private replies, and a name on global boards.
    hidden: list[sqlite3.Row]  # Players whom admins took off a server's leaderboards.
    bans: list[sqlite3.Row]
    private_servers: list[sqlite3.Row]  # Those where only the asker sees a reply.
    unnamed_servers: list[sqlite3.Row]  # Those that the ranking of servers may not name.


def read(present: sqlite3.Connection) -> Choices:
    def rows(columns: str, table: str, where: str = "true") -> list[sqlite3.Row]:
        return present.execute(f"SELECT {columns} FROM {table} WHERE {where}").fetchall()

    has_named_column = "named" in file.columns(present, "servers")
    return Choices(
        settings=_settings(present),
        players=rows("user_id, private, public_name IS NOT NULL AS has_public_name", "players"),
        hidden=rows("user_id, guild_id", "hidden"),
        bans=carried.read(present, *_BANS),
        private_servers=rows("guild_id", "servers", "private"),
        unnamed_servers=rows("guild_id", "servers", "NOT named") if has_named_column else [],
    )


def apply(choices: Choices, backup: sqlite3.Connection) -> None:
    for user_id, older in _settings(backup).items():
        if (present := choices.settings.get(user_id, older)) != older:
            merged = _more_private(json.loads(older), json.loads(present))
            backup.execute(_SET_SETTINGS, (user_id, json.dumps(merged)))
    backup.executemany(_MAKE_MORE_PRIVATE, map(dict, choices.players))

    writes = [servers.set_private(row["guild_id"], private=True) for row in choices.private_servers]
    for row in choices.hidden:
        writes += servers.set_hidden(row["user_id"], row["guild_id"], hidden=True)
    if file.columns(backup, "blocks"):
        for row in choices.bans:
            writes += bans.set_banned(row["user_id"], row["guild_id"], banned=True)
    else:
        carried.add(backup, *_BANS, choices.bans)
    for statement in writes:
        backup.execute(*statement)
    if "named" in file.columns(backup, "servers"):
        unname = "UPDATE servers SET named = 0 WHERE guild_id = :guild_id"
        backup.executemany(unname, map(dict, choices.unnamed_servers))


def _settings(connection: sqlite3.Connection) -> dict[int, str]:
    return {row["user_id"]: row["settings"] for row in connection.execute(_SETTINGS)}


def _more_private(older: dict[str, Any], present: dict[str, Any]) -> dict[str, Any]:
    """Merge two sets of settings. Every switch is more private off, except `private_replies`."""
    is_private = bool(older.get("private_replies") or present.get("private_replies"))
    muted = [kind for kind, is_wanted in present.get("dms", {}).items() if not is_wanted]
    off = [name for name, value in present.items() if value is False]
    off += [f"{kind}_dm" for kind in muted]  # The DM switches' keys in release 0.1.0.
    older |= {name: False for name in off if name in older}
    if "dms" in older:
        older["dms"] |= dict.fromkeys(muted, False)
    return older | {"private_replies": is_private}
