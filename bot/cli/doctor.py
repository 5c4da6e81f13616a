"""`mawbound doctor`: checks the settings, database and saves without changing anything.

The tables are the game's data files, the tick is the daily job, and the outbox holds unsent DMs. A
damaged save is "set aside" (copied) before its repair. A Hold is a server's shared fortress.
"""

import sqlite3
import time
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from platform import python_version

from rich.console import Console
from rich.progress import track

from bot import __version__
from bot.clock import SECOND_MS
from bot.host import health
from bot.settings import Settings
from bot.turns.seeds import new_seeds
from db import backups, compression, file, stats
from db.errors import Problem
from game import compiled
from game.content import Content, load_content
from game.hold.loading import load_hold
from game.lifecycle.loading import load_profile, load_run
from game.state.upgrades import NewerSave

MAX_DAMAGED_LISTED = 20


def run_checks(settings: Settings) -> None:
    console = Console(markup=False, highlight=False, soft_wrap=True)
    path, say = settings.database, console.print
    say(f"Mawbound {__version__}, Python {python_version()}, SQLite {sqlite3.sqlite_version}")
    say(f"Settings: pace {settings.pace}, daily tick at {settings.daily_tick:%H:%M} UTC")
    has_token = settings.token and settings.usable_token()
    say("Token: set" if has_token else "Token: not set. `mawbound run` needs DISCORD_TOKEN")
    file.check_sqlite()
    content = load_content()
    say(f"Tables: version {content.version}, sound")
    say(f"Rules: {compiled.describe_build()}")
    file.check_writable(path, path.parent)
    file.check_is_not_a_folder(path)
    if not path.exists() or not path.stat().st_size:
        backups.refuse_if_backups_exist(path)
        say(f"Database: none yet at {path}. `mawbound run` will create it")
        backups.check_folder(backups.folder(path))
        return

    with file.opened(path) as connection:
        connection.execute("BEGIN")  # One snapshot, however busy the bot is.
        if not (version := file.schema_version(connection, path)):
            backups.refuse_if_backups_exist(path)
            say(f"Database: {path} is empty. `mawbound run` will fill it")
            return
        if version < len(file.MIGRATIONS):
            say("The database is from an earlier version. `mawbound run` will upgrade it")
        with console.status("Checking the database"):
            file.check_length(connection, path)
            file.check_integrity(connection)
        totals = stats.count_totals(connection)
        say(f"Database: {path}, {path.stat().st_size / 1e6:,.1f} MB, sound")
        say(f"Players: {totals.players:,}")
        say(f"Living runs: {totals.living_runs:,}")
        say(f"Outbox depth: {totals.outbox_depth:,}")
        say(f"Saves set aside: {totals.set_aside:,}")
        say(f"Last tick: {_time_text(totals.last_tick_at)}")
        say(f"Latest backup: {_backup_age_text(backups.latest(path))}")
        damaged = _damaged_saves(connection, content, totals.players, console)

    for owner, sections in list(damaged.items())[:MAX_DAMAGED_LISTED]:
        say(f"{owner}: damaged in {', '.join(sections)}")
    if damaged:
        raise Problem(
            f"Damaged saves: {len(damaged):,}.",
            "Each will be set aside and its damaged parts reset when next played, "
            "unless you restore a backup first.",
        )
    say("Every save opens whole")
    if trouble := health.check(path).backup_trouble:
        raise Problem("No backup can be taken.", trouble)


def _damaged_saves(
    connection: sqlite3.Connection, content: Content, players: int, console: Console
) -> dict[str, list[str]]:
    """Return the names of the damaged sections, for each player or server that has any."""
    seeds = partial(new_seeds, 0, pace=1)  # Loading needs them for repairs, which are not saved.
    documents = track(stats.documents(connection), "Opening saves", players, console=console)
    found, owner = {}, ""
    try:
        for player in documents:
            owner = f"Player {player['user_id']}"
            _, in_run = load_run(compression.unpack(player["save"]), content, seeds)
            _, in_profile = load_profile(player["profile"], content)
            found[owner] = in_run + in_profile
        for guild_id, hold in stats.holds(connection).items():
            owner = f"The Hold of server {guild_id}"
            _, found[owner] = load_hold(hold, content, guild_id)
    except NewerSave as newer:
        raise Problem(f"{owner}: {newer}", file.UPGRADE) from None
    return {owner: sections for owner, sections in found.items() if sections}


def _backup_age_text(backup: Path | None) -> str:
    if backup is None:
        return "none found"
    return f"{backup}, {(time.time() - backup.stat().st_mtime) / 3600:,.1f} hours old"


def _time_text(ms: int | None) -> str:
    return "never" if ms is None else f"{datetime.fromtimestamp(ms / SECOND_MS, UTC):%F %H:%M} UTC"
