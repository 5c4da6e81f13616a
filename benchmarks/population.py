"""Fills a database for benchmarks with many players, each a copy of one of the sample saves."""

import os
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks import saves
from benchmarks.saves import Age
from bot.clock import SECOND_MS
from db import holds, servers, uptime
from db.database import prepare_file
from db.writer import Statement
from game.content import Content
from game.core import Game
from game.hold import siege, watches
from game.hold.loading import dump_hold
from game.hold.watches import Watch
from game.state.hold import GateSide
from game.units import HOUR
from loopback import Loopback, User
from tests.support.storage import store_game_statements

SERVER_SIZE = 1000


class Population:
    """Users on the simulated Discord, and their runs in `folder/mawbound.db`."""

    def __init__(self, discord: Loopback, folder: Path) -> None:
        self.discord, self.folder = discord, folder
        self.path = folder / "mawbound.db"
        # The daily job (the tick) last ran half a day ago, so it is not due during a measurement.
        self.last_tick = datetime.now(UTC) - timedelta(hours=12)
        prepare_file(self.path)
        self.set_tick(owed=False)

    def add(self, ages: Sequence[Age], count: int) -> list[User]:
        """Add players whose saves cycle through the ages, and through the samples of each age."""
        games = saves.games()
        rounds = range(len(saves.SEEDS))
        cycle = [games[age][number % len(games[age])] for number in rounds for age in ages]
        return self.add_games(cycle, count, saves.AWAY_SECONDS)

    def add_games(self, games: Sequence[Game], count: int, away_seconds: int) -> list[User]:
        now = int(time.time()) * SECOND_MS
        seen_at = now - away_seconds * SECOND_MS
        distinct = {id(game): game for game in games}
        # With no warning owed, no job works in the background of a measurement.
        models = {
            key: store_game_statements(0, game, seen_at, may_warn=False)
            for key, game in distinct.items()
        }
        players: list[User] = []
        with self.writing() as connection:
            for first in range(0, count, SERVER_SIZE):
                guild = self.discord.guild("village")
                statements = [besieged(games[0].content, guild.id, now)]
                for number in range(first, min(count, first + SERVER_SIZE)):
                    player = self.discord.user(f"player{number}", guild, admin=True)
                    model = models[id(games[number % len(games)])]
                    statements += [(sql, (player.id, *values[1:])) for sql, values in model]
                    statements += servers.record_member(player.id, guild.id, player.name, now)
                    players.append(player)
                _execute(connection, statements)
        return players

    def set_tick(self, *, owed: bool, done_up_to: int = 0) -> None:
        """Record the tick as done, or if `owed` as stopped after the user id `done_up_to`."""
        date, at = self.last_tick.date().isoformat(), int(self.last_tick.timestamp()) * SECOND_MS
        tick = uptime.Tick(date, at, done_up_to, finished_at=None if owed else at)
        with self.writing() as connection:
            connection.execute(*uptime.store_tick(tick))

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Open a fast connection for setting up, with no journal and no sync."""
        with closing(sqlite3.connect(self.path)) as connection:
            connection.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -262144"
            )
            with connection:
                yield connection
        with self.path.open("r+b") as file:  # Or the bot's first commit would wait for all this.
            os.fsync(file)


def besieged(content: Content, guild_id: int, now: int) -> Statement:
    """Return the SQL that creates a server's Hold (its fortress), with a siege under way."""
    hold = siege.new_hold(content, guild_id % 2**60, tier=1 + guild_id % 40)
    for number, gate in enumerate([*GateSide] * 2):
        watch = Watch(gate, ("clay", "stone")[number % 2], 1000 * hold.tier)
        watches.stand(hold, watch, is_newcomer=True)
    siege.fight(content, hold, guild_id % (96 * HOUR))
    return holds.create(guild_id, now, dump_hold(hold))


def _execute(connection: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    alike = defaultdict(list)
    for sql, values in statements:
        alike[sql].append(values)
    for sql, rows in alike.items():
        connection.executemany(sql, rows)
