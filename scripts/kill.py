"""Kill the real bot with SIGKILL under load, again and again, and audit the database each time.

    python -m scripts.kill [KILLS]

Each command spends exactly one stone, so the stone that is gone counts the commands applied. After
each restart every player's last two commands are delivered again, answered or not. One that was
not yet applied must be applied if it can still be answered, and otherwise must not.
"""

import asyncio
import random
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from pydantic_core import from_json

from bot.turns.seeds import new_seeds
from db.compression import unpack
from db.database import open_database
from game.content import load_content
from game.lifecycle.new_run import first_run
from game.state.profile import Profile
from loopback import Loopback, NoReply
from loopback.user import User
from tests.support.planting import planted
from tests.support.process import launch

PLAYERS = 32
STONE = 1_000_000


async def plant(database: Path, players: list[User]) -> None:
    """The clock stays frozen, so nothing but a command touches the stone."""
    async with open_database(database) as db:
        for player in players:
            game = first_run(Profile(), load_content(), new_seeds(0, pace=1))
            game.save.inventory["stone"] = STONE
            game.save.village.population = 100_000  # A wall's length follows the village's size.
            await db.write(*planted(player.id, game, int(time.time() * 1000)))


def applied(database: Path, players: list[User]) -> dict[int, int]:
    """Read-only, so that the bot itself is the one to recover the log."""
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        if (verdict := connection.execute("PRAGMA integrity_check").fetchall()) != [("ok",)]:
            sys.exit(f"The integrity check failed: {verdict}")
        saves = {
            who: unpack(save) for who, save in connection.execute("SELECT user_id, save FROM runs")
        }
    return {one.id: STONE - from_json(saves[one.id])["inventory"]["stone"] for one in players}


async def main(kills: int, folder: Path) -> None:
    database, chance = folder / "mawbound.db", random.Random(0)
    sent, answered = Counter[int](), Counter[int]()
    found, cut_off, saved_unanswered, too_late = Counter[int](), 0, 0, 0

    async def play(player: User) -> None:
        with suppress(NoReply):
            while True:
                sent[player.id] += 1
                await player.command("wall", material="stone", blocks=1)
                answered[player.id] += 1

    async with Loopback(strict=False) as discord:
        guild = discord.guild("village")
        players = [discord.user(f"player{number}", guild) for number in range(PLAYERS)]
        await plant(database, players)
        for kill in range(kills + 1):
            bot = await launch(discord, folder, flood_burst=10_000)
            earlier, discord.interactions = list(discord.interactions.values()), {}
            unapplied = {}
            for player in players:
                theirs = [one for one in earlier if one.origin["user"] == player.payload]
                for interaction in theirs[-2:]:
                    discord.deliver(interaction)
                if found[player.id] < sent[player.id] and theirs[-1].ack_seconds is None:
                    unapplied[player.id] = theirs[-1]
            for _ in range(2):  # The first may overtake a command that is asking about its age.
                await asyncio.gather(*(player.command("inventory") for player in players))
            owed = found + Counter(who for who, one in unapplied.items() if one.ack_seconds)
            if (found := +Counter(applied(database, players))) != owed:
                sys.exit(f"After kill {kill}: doubled {found - owed}, missing {owed - found}")
            too_late, sent = too_late + (sent - found).total(), found.copy()
            if kill == kills:
                break

            answered, discord.interactions = sent.copy(), {}
            guild.channels[0].history.clear()
            load = [asyncio.create_task(play(player)) for player in players]
            await asyncio.sleep(chance.uniform(0.05, 0.6))
            await bot.kill()
            await asyncio.sleep(0.05)  # For answers that had already left the bot.
            for task in load:
                task.cancel()
            found = Counter(applied(database, players))
            if answered - found or found - sent:
                sys.exit(f"Kill {kill + 1}: lost {answered - found}, doubled {found - sent}")
            if "ERROR" in bot.log:
                sys.exit(bot.log)
            cut_off += (sent - answered).total()
            saved_unanswered += (found - answered).total()

    print(f"{kills} kills, {sent.total():,} commands: none lost, none doubled, the file sound.")
    print(f"{cut_off:,} were cut off unanswered, {saved_unanswered:,} of them after their commit.")
    print(f"{too_late:,} came again too late to answer, and were not applied.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 200, Path(scratch)))
