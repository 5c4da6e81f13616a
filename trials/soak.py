"""Trial: 1,000 players play for some minutes while Discord fails, and nothing goes wrong.

At this pace a character lives a minute or two, so there are deaths and DMs all the time. After each
minute comes one of the disruptions of `trials.overload`.
"""

import asyncio
import random
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

from pydantic_core import from_json
from typer import echo

from game.state.profile import DIGGERS_LOST
from loopback import Loopback, Reply, User
from loopback.load import Load
from tests.support.process import launch
from trials.harness import query
from trials.kill import store_runs_with_stone
from trials.overload import Disruptor, report_and_exit

PLAYERS = 1_000
PACE = 1_500
MAX_MEMORY_GROWTH = 0.05  # over the second half of the trial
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


async def inject_faults(discord: Loopback, rng: random.Random) -> None:
    while True:
        await asyncio.sleep(1)
        operation, fault = rng.choice(FAULTS)
        if not discord.faults[operation]:
            discord.inject(operation, **fault)


def expected_death_dms(database: Path) -> Counter[int]:
    """Count each player's deaths from their profile, less the DMs still in the outbox."""
    profiles = query(database, "SELECT user_id, profile FROM players")
    waiting = "SELECT user_id FROM notices WHERE kind = 'death' AND send_at IS NOT NULL"
    unsent = Counter(user_id for (user_id,) in query(database, waiting))
    lost = {who: from_json(profile)["lifetime"].get(DIGGERS_LOST, 0) for who, profile in profiles}
    return Counter(lost) - unsent


async def run(folder: Path, minutes: int = 10, commands_per_second: int = 30) -> None:
    database, rng, started = folder / "mawbound.db", random.Random(0), set[int]()

    async def play(player: User) -> Reply:
        if player.id in started:
            return await player.command(rng.choice(COMMANDS))
        started.add(player.id)
        return await player.command("calling", calling="miner")

    async with Loopback() as discord:
        guilds = [discord.guild(f"village{number}") for number in range(10)]
        players = [discord.user(f"player{n}", guilds[n % 10]) for n in range(PLAYERS)]
        for player in players[::20]:
            player.close_dms()
        disruptor = Disruptor(discord, database)
        await store_runs_with_stone(database, disruptor.players)
        bot = await launch(discord, folder, pace=PACE)
        load = Load(discord, bot, players, play, refused=lambda reply: reply.ephemeral)
        disconnect = disruptor.gateway_down
        schedule = cycle([disruptor.overload, disconnect, disruptor.stall, disconnect])
        results = []
        for minute in range(1, minutes + 1):
            faults = asyncio.create_task(inject_faults(discord, rng))
            results.append(last := await load.open_loop(rate=commands_per_second, seconds=60))
            echo(
                f"Minute {minute}: {last.completed} done, {last.refused} refused, "
                f"{last.unanswered} unanswered, p99 {last.p99_ms:.0f} ms, {last.peak_rss_mb:.1f} MB"
            )
            faults.cancel()
            discord.faults.clear()
            await next(schedule)(bot)
        unsent = "SELECT 1 FROM notices WHERE send_at NOT NULL LIMIT 1"
        await discord.until(lambda: not query(database, unsent), 300)
        stop_began_at = time.monotonic()
        exit_code = await bot.stop()
        stop_seconds = time.monotonic() - stop_began_at

        deaths = expected_death_dms(database)
        expected = Counter({one.id: deaths[one.id] for one in players if one.accepts_dms})
        received = Counter(player.id for player in players for dm in player.dms if dm.attachments)
        dms_match = expected.total() > 0 and expected == received
        growth = results[-1].peak_rss_mb / results[(minutes - 1) // 2].peak_rss_mb - 1
        checks = disruptor.checks | {
            "every other command answered": not any(result.unanswered for result in results),
            f"one DM for each of {expected.total():,} deaths": dms_match,
            f"memory flat ({growth:+.1%} over the second half)": growth < MAX_MEMORY_GROWTH,
            "no error logged": "ERROR" not in bot.log,
            "no payload that Discord would reject": not discord.violations,
            f"a clean stop ({stop_seconds:.1f} s)": exit_code == 0 and stop_seconds < 5,
        }
        if not all(checks.values()):
            echo(f"{bot.log[-5000:]}{discord.violations[:5]}")
            echo(f"DMs missing: {expected - received}. Extra: {received - expected}.")
    report_and_exit(checks)
