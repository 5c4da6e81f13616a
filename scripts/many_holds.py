"""10,000 servers, each with a siege under way and a post owed at once, on the real bot.

    python -m scripts.many_holds [SECONDS]

Meanwhile members stand watch, and warnings come due. Then the same Holds are put to sleep.
"""

import asyncio
import sqlite3
import sys
import tempfile
import time
from bisect import bisect_left
from collections import Counter
from contextlib import closing
from pathlib import Path

from benchmarks import rig
from benchmarks.population import Population, besieged
from bot.clock import DAY_MS, Clock
from bot.turns.open_hold import OpenHold
from db import holds, players, servers
from db.holds import HoldRow
from game.content import load_content
from game.hold import siege
from game.hold.loading import dump_hold
from game.units import HOUR
from loopback import Loopback, Reply, User
from loopback.clock import created_at
from loopback.load import Load
from scripts.thousand_deaths import DISCORDS_LIMIT, doomed
from tests.support.planting import planted

SERVERS, WARNED, MEMBERS = 10_000, 40, 400
COMMANDS_A_SECOND, SETTLE_SECONDS = 20, 20
LEAD_SECONDS = 12 * HOUR
REPLIES = "create_interaction_response", "execute_webhook", "update_webhook_message"
"""Discord does not count these."""
LONGEST_WAIT = 2.0
"""Jobs look once a second, so a DM waits up to that with no post at all."""


def plant_sieges(world: Population) -> None:
    content, now = load_content(), int(time.time() * 1000)
    with world.writing() as file:
        for guild in world.discord.guilds.values():
            file.execute(*servers.set_channel(guild.id, guild.channels[0].id, now))
            file.execute(*besieged(content, guild.id, now))


def plant_warnings(world: Population, warned: list[User], first: float, seconds: int) -> None:
    game = doomed(seconds_left=LEAD_SECONDS + 600)
    game.profile.settings.dms["warning"] = True
    with world.writing() as file:
        for number, user in enumerate(warned):
            due = first + number * seconds / len(warned)
            for statement in planted(user.id, game, int((due - 600) * 1000)):
                file.execute(*statement)
            file.execute(*players.set_dm_channel(user.id, user.dm_channel.id))


def rows(world: Population, sql: str) -> list[tuple[int, ...]]:
    with closing(sqlite3.connect(f"{world.path.as_uri()}?mode=ro", uri=True)) as file:
        return file.execute(sql).fetchall()


async def under_siege(world: Population, seconds: int) -> bool:
    discord, guilds = world.discord, list(world.discord.guilds.values())
    members = [discord.user(f"member{number}", guilds[-number]) for number in range(MEMBERS)]
    warned = [discord.user(f"warned{number}", guilds[0]) for number in range(WARNED)]
    plant_sieges(world)
    plant_warnings(world, warned, time.time() + SETTLE_SECONDS, seconds // 2)
    due = dict(rows(world, "SELECT user_id, due_at FROM runs"))
    visits = Counter[User]()

    async def play(member: User) -> Reply:
        visits[member] += 1
        options = {"gate": "north"} if (visits[member] + members.index(member)) % 2 else {}
        return await member.command("hold", **options)

    async with rig.running(world) as bot:
        began = time.time()
        await members[0].command("hold")
        load = Load(discord, bot, members, play)
        commands = await load.open_loop(rate=COMMANDS_A_SECOND, seconds=seconds)
        await discord.until(lambda: all(user.dms for user in warned), 60)
    limited = [(at, name) for at, name in discord.requests if name not in REPLIES]
    each_second = (
        limited[n : bisect_left(limited, (at + 1,))] for n, (at, _) in enumerate(limited)
    )
    busiest = Counter(name for _, name in max(each_second, key=len))
    waits = [created_at(u.dms[0].id) - max(began, due[u.id] / 1000) for u in warned]
    ((tended,),) = rows(world, "SELECT count(*) FROM holds WHERE revision")
    ((owed,),) = rows(world, "SELECT count(due_at) FROM posts")
    sent = sum(not post.origin for g in guilds for post in g.channels[0].history.values())
    print(f"{tended:,} Holds took their turn; {sent:,} posts went out, and {owed:,} were waiting.")
    print(f"At most {busiest.total()} requests in a second, beside replies: {dict(busiest)}")
    print(f"{WARNED} warnings, each at most {max(waits):.2f} s after it came due.")
    print(f"/hold: p50 {commands.p50_ms:.0f} ms, p99 {commands.p99_ms:.0f} ms, ", end="")
    print(f"{commands.unanswered} unanswered.")
    is_quick = max(waits) <= LONGEST_WAIT and commands.p99_ms < 100 and not commands.unanswered
    return sent > 0 and busiest.total() <= DISCORDS_LIMIT and is_quick


async def asleep(world: Population) -> bool:
    """Each is stored as its own turn leaves one that has gone to sleep."""
    content, clock, guild_ids = load_content(), Clock(), world.discord.guilds
    month_ago = clock.now() - 30 * DAY_MS
    row = HoldRow(0, 0, None, month_ago, 0, dump_hold(siege.new_hold(content, 0)))
    slept = OpenHold(row, content, clock, pace=1)
    slept.catch_up([], clock.now(), [])
    (sql, (_, *stored)), *_ = slept.statements()
    with world.writing() as file:
        for table in ("holds", "watches", "posts", "runs", "notices"):
            file.execute(f"DELETE FROM {table}")
        for guild_id in guild_ids:
            file.execute(*holds.found(guild_id, month_ago, row.hold))
            file.execute(sql, (guild_id, *stored))
    async with rig.running(world) as bot:
        await world.discord.until(lambda: "Ready as" in bot.log, 60)
        turns = "SELECT sum(revision) FROM holds"
        before, cpu = rows(world, turns), bot.cpu_seconds
        await asyncio.sleep(10)
        taken, cpu = rows(world, turns)[0][0] - before[0][0], bot.cpu_seconds - cpu
    print(f"Asleep: {taken} turns in 10 s, and the whole bot used {cpu * 10:.1f}% of a core.")
    return not taken


async def main(seconds: int, folder: Path) -> None:
    async with Loopback(strict=False) as discord:
        for number in range(SERVERS):
            discord.guild(f"village {number}")
        world = Population(discord, folder)
        passed = [await under_siege(world, seconds), await asleep(world)]
    sys.exit(not all(passed))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 60, Path(scratch)))
