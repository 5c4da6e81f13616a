"""Trial: killing the bot under load neither loses a command nor applies one twice.

Each command spends exactly one stone, so the stone that is gone counts the commands applied. After
each restart every player's last two commands are delivered again, answered or not. One that was
not yet applied must be applied if it can still be answered, and otherwise must not.
"""

import asyncio
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from typer import echo

from db.database import open_database
from loopback import Loopback, NoReply, User
from tests.support.games import first_game
from tests.support.storage import store_game_statements
from trials.harness import RNG, KillTrial, saves_by_user, snapshot

PLAYERS = 32
STONE = 1_000_000


async def store_runs_with_stone(database: Path, players: list[User]) -> None:
    """A first run's clock is frozen, so nothing but a command touches the stone."""
    async with open_database(database) as db:
        for seed, player in enumerate(players):
            game = first_game(seed)
            game.save.inventory["stone"] = STONE
            game.save.village.population = 100_000  # A wall's length follows the village's size.
            await db.write(*store_game_statements(player.id, game, int(time.time() * 1000)))


def count_applied(database: Path, players: list[User]) -> Counter[int]:
    """Return how many commands each player has had applied, by the stone that they have spent."""
    with snapshot(database, check_integrity=True) as connection:
        saves = saves_by_user(connection)
    return Counter({one.id: STONE - saves[one.id]["inventory"]["stone"] for one in players})


class CommandTrial(KillTrial):
    def __init__(self, discord: Loopback, folder: Path) -> None:
        self.guild = discord.guild("village")
        players = [discord.user(f"player{number}", self.guild) for number in range(PLAYERS)]
        super().__init__(discord, folder, players, flood_burst=10_000)
        self.sent, self.answered, self.applied = Counter(), Counter(), Counter()  # by user id
        self.redelivered_too_late = 0

    def begin_round(self) -> None:
        self.answered, self.discord.interactions = self.sent.copy(), {}
        self.guild.channels[0].history.clear()

    async def play(self, player: User) -> None:
        with suppress(NoReply):
            while True:
                self.sent[player.id] += 1
                await player.command("wall", material="stone", blocks=1)
                self.answered[player.id] += 1

    async def wait_before_kill(self) -> None:
        await asyncio.sleep(RNG.uniform(0.05, 0.6))

    def audit_after_kill(self) -> None:
        self.applied = count_applied(self.database, self.players)
        lost, doubled = self.answered - self.applied, self.applied - self.sent
        if lost or doubled:
            sys.exit(f"Kill {self.kills}: lost {lost}, doubled {doubled}")
        self.unanswered += (self.sent - self.answered).total()
        self.committed_unanswered += (self.applied - self.answered).total()

    async def audit_after_restart(self) -> None:
        earlier, self.discord.interactions = list(self.discord.interactions.values()), {}
        unapplied = {}
        for player in self.players:
            theirs = [one for one in earlier if one.origin["user"] == player.payload]
            for interaction in theirs[-2:]:
                self.discord.deliver(interaction)
            if self.applied[player.id] < self.sent[player.id] and theirs[-1].ack_seconds is None:
                unapplied[player.id] = theirs[-1]
        # Wait for the redeliveries. One round may overtake a command that is checking its own age.
        for _ in range(2):
            await asyncio.gather(*(player.command("inventory") for player in self.players))
        expected = self.applied + Counter(who for who, one in unapplied.items() if one.ack_seconds)
        self.applied = found = count_applied(self.database, self.players)
        if found != expected:
            doubled, missing = found - expected, expected - found
            sys.exit(f"After kill {self.kills}: doubled {doubled}, missing {missing}")
        self.redelivered_too_late += (self.sent - found).total()
        self.sent = found.copy()


async def run(folder: Path, kills: int = 200) -> None:
    async with Loopback(strict=False) as discord:
        trial = CommandTrial(discord, folder)
        await store_runs_with_stone(trial.database, trial.players)
        await trial.start_bot()
        await trial.audit_after_restart()
        await trial.kill_repeatedly(kills)
    cut_off, committed = trial.unanswered, trial.committed_unanswered
    echo(f"{kills} kills, {trial.sent.total():,} commands: none lost or doubled, the file sound.")
    echo(f"{cut_off:,} were cut off unanswered, {committed:,} of them after their commit.")
    echo(f"{trial.redelivered_too_late:,} came again too late to answer, and were not applied.")
