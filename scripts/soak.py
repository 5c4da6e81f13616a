"""Play the real bot with 1,000 players while Discord misbehaves, and audit what came of it.

    python -m scripts.soak [MINUTES] [COMMANDS_A_SECOND]

At this pace a digger lasts a minute or two, so deaths, DMs and heirs come all the time. Between
the minutes come the upsets of `scripts.upsets`, in turn.
"""

import asyncio
import random
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from itertools import cycle
from pathlib import Path

from pydantic_core import from_json

from game.state.profile import DIGGERS_LOST
from loopback import Loopback
from loopback.interaction import Reply
from loopback.load import Load
from loopback.user import User
from scripts.upsets import Upsets, report
from tests.support.process import launch

PLAYERS = 1_000
PACE = 1_500
MEMORY_GROWTH = 0.05
"""The most that counts as flat, from the second half's start to its end."""
COMMANDS = ["status", "dig", "gather", "wall", "carryon", "carryon", "lineage", "top", "inventory"]
FAULTS = [
    ("create_message", {"status": 429, "retry_after": 1.0}),
    ("create_message", {"status": 503}),
    ("create_message", {"status": 503, "applied": True}),
    ("create_message", {"delay": 4.0}),
    ("create_dm", {"status": 400, "code": 40003}),
    ("create_interaction_response", {"status": 429, "retry_after": 0.3}),
    ("create_interaction_response", {"delay": 1.0}),
    ("get_guild_member", {"status": 503}),
]


async def misbehave(discord: Loopback, chance: random.Random) -> None:
    while True:
        await asyncio.sleep(1)
        operation, fault = chance.choice(FAULTS)
        if not discord.faults[operation]:
            discord.inject(operation, **fault)


def deaths_to_tell(database: Path) -> Counter[int]:
    """Each player's deaths by the game's own count, less those still in the outbox."""
    with closing(sqlite3.connect(database)) as connection:
        profiles = connection.execute("SELECT user_id, profile FROM players").fetchall()
        waiting = "SELECT user_id FROM notices WHERE kind = 'death' AND send_at IS NOT NULL"
        unsent = Counter(user_id for (user_id,) in connection.execute(waiting))
    lost = {who: from_json(profile)["lifetime"].get(DIGGERS_LOST, 0) for who, profile in profiles}
    return Counter(lost) - unsent


def outbox_is_empty(database: Path) -> bool:
    with closing(sqlite3.connect(database)) as connection:
        return not connection.execute("SELECT 1 FROM notices WHERE send_at NOT NULL").fetchone()


async def main(minutes: int, rate: int, folder: Path) -> None:
    database, chance, started = folder / "mawbound.db", random.Random(0), set[int]()

    async def play(player: User) -> Reply:
        if player.id in started:
            return await player.command(chance.choice(COMMANDS))
        started.add(player.id)
        return await player.command("calling", calling="miner")

    async with Loopback() as discord:
        guilds = [discord.guild(f"village{number}") for number in range(10)]
        players = [discord.user(f"player{n}", guilds[n % 10]) for n in range(PLAYERS)]
        for player in players[::20]:
            player.close_dms()
        upsets = Upsets(discord, database)
        await upsets.plant()
        bot = await launch(discord, folder, pace=PACE)
        load = Load(discord, bot, players, play, refused=lambda reply: reply.ephemeral)
        in_turn = cycle([upsets.overload, upsets.gateway_down, upsets.stall, upsets.gateway_down])
        results = []
        for minute in range(1, minutes + 1):
            faults = asyncio.create_task(misbehave(discord, chance))
            results.append(last := await load.open_loop(rate=rate, seconds=60))
            print(
                f"Minute {minute}: {last.completed} done, {last.refused} refused, "
                f"{last.unanswered} unanswered, p99 {last.p99_ms:.0f} ms, {last.peak_rss_mb:.1f} MB"
            )
            faults.cancel()
            discord.faults.clear()
            await next(in_turn)(bot)
        await discord.until(lambda: outbox_is_empty(database), 300)
        stopping = time.monotonic()
        exit_code = await bot.stop()
        stopping = time.monotonic() - stopping

        deaths = deaths_to_tell(database)
        owed = Counter({player.id: deaths[player.id] for player in players if player.accepts_dms})
        told = Counter(player.id for player in players for dm in player.dms if dm.attachments)
        growth = results[-1].peak_rss_mb / results[(minutes - 1) // 2].peak_rss_mb - 1
        checks = upsets.checks | {
            "every other command answered": not any(result.unanswered for result in results),
            f"one DM for each of {owed.total():,} deaths": bool(owed.total()) and owed == told,
            f"memory flat ({growth:+.1%} over the second half)": growth < MEMORY_GROWTH,
            "no error logged": "ERROR" not in bot.log,
            "no payload that Discord would reject": not discord.violations,
            f"a clean stop ({stopping:.1f} s)": exit_code == 0 and stopping < 5,
        }
        if not all(checks.values()):
            print(bot.log[-5000:], *discord.violations[:5], owed - told, told - owed, sep="\n")
    report(checks)


if __name__ == "__main__":
    given = [int(argument) for argument in sys.argv[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(*given, *[10, 30][len(given) :], Path(scratch)))
